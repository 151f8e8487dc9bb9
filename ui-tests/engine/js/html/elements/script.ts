/** https://html.spec.whatwg.org/#the-script-element */

import { attribute, hasAttribute, reflect } from '../../dom/attributes';
import { current, ORIGIN } from '../../dom/current';
import type { Element } from '../../dom/element';
import { Event, fire } from '../../dom/event-target';
import { replaceAllWithText } from '../../dom/mutation';
import type { Node } from '../../dom/node';
import { AFTER_CONNECT, DOCUMENT, ON_ATTRIBUTE, ON_CHILDREN, ON_CLONE, ON_PARSED, SCOPE } from '../../dom/slots';
import { childText } from '../../dom/tree';
import { defineInterfaces } from '../../idl/interface';
import { asciiLowercase, stripWhitespace } from '../../idl/strings';
import { invoke, reportError } from '../../loop/callbacks';
import { queueTask } from '../../loop/tasks';
import { native } from '../../native';
import { page } from '../document';
import { HTMLElement } from '../element';
import { resources } from '../steps';
import { baseUrl, resolveUrl } from '../urls';
import { crossOrigin, fetchPriority, referrerPolicy } from './keywords';

const STARTED = Symbol('already started');
const CLASSIC = /^(|(application|text)\/(x-)?(ecma|java)script|text\/(javascript1\.[0-5]|jscript|livescript))$/;

export type ScriptKind = 'classic' | 'module' | 'importmap' | 'data';

export function kindOf(script: Element): ScriptKind {
  const type = asciiLowercase(stripWhitespace(attribute(script, 'type') ?? ''));
  if (type === 'module' || type === 'importmap') return type;
  return CLASSIC.test(type) && !hasAttribute(script, 'nomodule') ? 'classic' : 'data';
}

export function sourceUrl(script: Element): string | undefined {
  const stated = attribute(script, 'src');
  return stated ? resolveUrl(script, stated) : (stated ?? undefined);
}

/** With no network, such a script fails to load, and the page goes on as it would offline. */
export function isRemote(url: string): boolean {
  return !url.startsWith(`${ORIGIN}/`) && !url.startsWith('data:');
}

/** Runs a classic script or an import map. Returns false if its file is not there. */
export function runNow(script: Element): boolean {
  const url = sourceUrl(script);
  const source = url === undefined ? childText(script).toWellFormed() : native.readText(url);
  if (source === undefined) return false;
  const outer = page.script;
  page.script = script[SCOPE] === current.document ? script : null;
  if (kindOf(script) === 'importmap') invoke(() => native.addImportMap(source, baseUrl(current.document)));
  else invoke(() => native.runScript(source, url ?? current.href));
  page.script = outer;
  return true;
}

export async function runModule(script: Element): Promise<void> {
  await import(sourceUrl(script) ?? native.defineModule(childText(script).toWellFormed(), baseUrl(current.document)));
}

export function announceLoad(element: Element, loaded: boolean): void {
  fire(element, new Event(loaded ? 'load' : 'error'));
}

/** https://html.spec.whatwg.org/#prepare-the-script-element, for a script that another one has made. */
function prepare(script: HTMLScriptElement): void {
  if (script[STARTED] || script[SCOPE] === null) return;
  const [kind, url] = [kindOf(script), sourceUrl(script)];
  if (kind === 'data' || (url === undefined && childText(script) === '')) return;
  script[STARTED] = true;
  if (script[DOCUMENT] !== current.document) return;
  if (url === undefined) return void (kind === 'module' ? runModule(script).catch(reportError) : runNow(script));
  if (!resources.areFetched) return;
  queueTask(() => {
    if (isRemote(url) || kind !== 'module') return announceLoad(script, !isRemote(url) && runNow(script));
    runModule(script).then(
      () => announceLoad(script, true),
      (error) => (native.readAsset(url) ? reportError(error) : announceLoad(script, false)),
    );
  });
}

export class HTMLScriptElement extends HTMLElement {
  declare [STARTED]?: boolean;

  static supports(type: string): boolean {
    return ['classic', 'module', 'importmap'].includes(type);
  }
  get text(): string {
    return childText(this);
  }
  set text(text: string) {
    replaceAllWithText(this, `${text}`);
  }
  /** Scripts from `innerHTML` never run, and those of the page are run in order by the page's loader. */
  override [ON_PARSED](): void {
    this[STARTED] = true;
  }
  override [AFTER_CONNECT](): void {
    prepare(this);
  }
  override [ON_CHILDREN](): void {
    prepare(this);
  }
  override [ON_ATTRIBUTE](name: string, value: string | null): void {
    if (name === 'src' && value !== null) prepare(this);
  }
  override [ON_CLONE](copy: Node): void {
    (copy as HTMLScriptElement)[STARTED] = this[STARTED];
  }
}
defineInterfaces(HTMLScriptElement);
reflect(
  HTMLScriptElement,
  { urls: 'src', strings: 'type integrity charset event htmlFor=for', booleans: 'async defer noModule' },
  { crossOrigin, fetchPriority, referrerPolicy },
);
