/** Loads the app's `index.html` into the document. */

import { current, ORIGIN } from '../dom/current';
import { Event, fire } from '../dom/event-target';
import { parseMarkup } from '../dom/markup';
import { childrenOf, isElement } from '../dom/node';
import type { HTMLScriptElement } from '../dom/resource-elements';
import { native } from '../native';
import { runScript } from './scripts';

function setReadyState(state: 'interactive' | 'complete'): void {
  current.document.readyState = state;
  fire(current.document, new Event('readystatechange'));
}

/** The elements that exist before the page does stay, since modules that were loaded first may hold them. */
function fillDocument(html: string): void {
  const { documentElement, head, body } = current.document;
  const parsed = childrenOf(parseMarkup(html, null)).find(isElement)!;
  const parts = [parsed.querySelector('head'), parsed.querySelector('body')];
  for (const [target, source] of [
    [documentElement, parsed],
    [head, parts[0]],
    [body, parts[1]],
  ]) {
    for (const { name, value } of source?.attributes ?? []) target!.setAttribute(name, value);
  }
  head.prepend(...childrenOf(parts[0]!));
  body.prepend(...childrenOf(parts[1] ?? parsed));
}

export function finishLoading(): void {
  fire(current.document, new Event('DOMContentLoaded', { bubbles: true }));
  setReadyState('complete');
  fire(current.window, new Event('load'));
}

export async function loadPage(url = `${ORIGIN}/index.html`): Promise<void> {
  const html = native.readText(url);
  if (html === undefined) throw new Error("the app's folder has no index.html, and the test has no `app` function");
  fillDocument(html);
  const scripts = current.document.getElementsByTagName('script') as unknown as HTMLScriptElement[];
  const deferred = (script: HTMLScriptElement): boolean => script.type === 'module' || script.hasAttribute('defer');
  for (const script of scripts) if (!deferred(script)) await runScript(script);
  setReadyState('interactive');
  for (const script of scripts) if (deferred(script)) await runScript(script);
  finishLoading();
}
