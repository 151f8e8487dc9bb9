/** Loads a page of the app into the document, and runs its scripts as a browser's parser does. */

import { hasAttribute } from '../dom/attributes';
import { current, ORIGIN } from '../dom/current';
import type { Element } from '../dom/element';
import { Event, fire } from '../dom/event-target';
import { preInsert, remove } from '../dom/mutation';
import type { Node } from '../dom/node';
import { runReactions } from '../dom/reactions';
import { FIRST, LOCAL_NAME, NAMESPACE, ON_PARSED, PARENT } from '../dom/slots';
import { firstChildNamed, htmlName, isElement } from '../dom/tree';
import { page } from '../html/document';
import type * as scripts from '../html/elements/script';
import { buildInto, createParsed, declaredShadow, isParsedElement, parseHtml } from '../html/parsing/build';
import { containerOf } from '../html/parsing/contents';
import type { ParsedElement, ParsedNode } from '../html/parsing/natives';
import { scrollToFragment } from '../html/pseudo-classes';
import { loadModule } from '../idl/lazy';
import { checkpoint } from '../loop/callbacks';
import { queueTask } from '../loop/tasks';
import { native } from '../native';

const script = (): typeof scripts => loadModule('html/elements/script.ts');

const NO_PAGE =
  "the app's folder has no index.html, and the test has no `app` function. " +
  "If a framework makes the page on a server, give the host the folder of the app's static build";

/** The scripts that run once the page is parsed. */
const deferred: Element[] = [];

function setReadyState(state: 'interactive' | 'complete'): void {
  page.readyState = state;
  fire(current.document, new Event('readystatechange'));
}

function runClassic(element: Element): void {
  const { announceLoad, isRemote, runNow, sourceUrl } = script();
  const url = sourceUrl(element);
  const loads = url === undefined || (url !== '' && !isRemote(url));
  if (loads && !runNow(element)) throw new Error(`cannot load the script ${url}: it is not one of the app's files`);
  if (url !== undefined) announceLoad(element, loads);
}

async function runDeferred(element: Element): Promise<void> {
  const { announceLoad, isRemote, kindOf, runModule, sourceUrl } = script();
  const url = sourceUrl(element);
  if (kindOf(element) !== 'module') return runClassic(element);
  const loads = url === undefined || (url !== '' && !isRemote(url));
  if (loads) await runModule(element);
  if (url !== undefined) announceLoad(element, loads);
}

function meetScript(element: Element, before: Node | null): void {
  checkpoint();
  const kind = script().kindOf(element);
  if (kind === 'data') return;
  if (kind === 'module' || (hasAttribute(element, 'src') && hasAttribute(element, 'defer')))
    return void deferred.push(element);
  const [parent, outer] = [element[PARENT]!, page.write];
  const context: [string, string] = isElement(parent) ? [parent[NAMESPACE] ?? '', parent[LOCAL_NAME]] : ['', 'div'];
  page.write = (markup) => addNodes(parent, parseHtml(markup, context, current.document).nodes, before);
  try {
    runClassic(element);
  } finally {
    page.write = outer;
  }
}

/** The elements that exist before the page does stay, since modules that were loaded first may hold them. */
function existing(parent: Node, { name }: ParsedElement): Element | null {
  const isTop = parent === current.document || parent === current.document.documentElement;
  return isTop && ['html', 'head', 'body'].includes(name) ? firstChildNamed(parent, name) : null;
}

function addNodes(parent: Node, nodes: ParsedNode[], first: Node | null): void {
  let before = first;
  for (const parsed of nodes) {
    if (before?.[PARENT] !== parent) before = null;
    if (!isParsedElement(parsed)) {
      preInsert(createParsed(current.document, parsed), parent, before);
      continue;
    }
    const kept = existing(parent, parsed) ?? declaredShadow(parent, parsed);
    if (kept) {
      if (isElement(kept)) for (const [name, value] of parsed.attributes) kept.setAttribute(name, value);
      addNodes(kept, parsed.children, kept[FIRST]);
      if (kept === before) before = kept.nextSibling;
      continue;
    }
    const element = createParsed(current.document, parsed, true) as Element;
    runReactions();
    const name = htmlName(element);
    const isWhole = ['script', 'style', 'template', 'title', 'textarea'].includes(name);
    if (isWhole) buildInto(containerOf(element), parsed.children, {});
    element[ON_PARSED]?.();
    preInsert(element, parent, before);
    if (!isWhole) addNodes(element, parsed.children, null);
    if (name === 'script') meetScript(element, before);
  }
}

function finishParsing(): void {
  fire(current.document, new Event('DOMContentLoaded', { bubbles: true }));
}

function announceLoad(): void {
  if (current.href.includes('#')) scrollToFragment();
  setReadyState('complete');
  fire(current.window, new Event('load'));
}

/** Ends the loading of a page that has no markup of its own. */
export function finishLoading(): void {
  finishParsing();
  announceLoad();
}

export async function loadPage(url = `${ORIGIN}/index.html`): Promise<void> {
  const html = native.readText(url);
  if (html === undefined) throw new Error(NO_PAGE);
  const { document } = current;
  if (document.doctype) remove(document.doctype);
  addNodes(document, parseHtml(html, null, document).nodes, document[FIRST]);
  setReadyState('interactive');
  for (const element of deferred.splice(0)) await runDeferred(element);
  finishParsing();
  // The `load` events of the page's images and sheets are already queued, and come first.
  await new Promise<void>((resolve) => queueTask(() => resolve(announceLoad())));
}
