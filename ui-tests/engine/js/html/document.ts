/** What HTML adds to `Document`: https://html.spec.whatwg.org/#the-document-object */

import { attribute, hasAttribute, setAttribute } from '../dom/attributes';
import { computedNodeList, descendantCollection, type HTMLCollection, type NodeList } from '../dom/collections';
import { createElement } from '../dom/create-element';
import { current } from '../dom/current';
import { Document } from '../dom/document';
import type { Element } from '../dom/element';
import type { EventTarget } from '../dom/event-target';
import { append, preInsert, replace, replaceAllWithText } from '../dom/mutation';
import { SVG } from '../dom/names';
import type { Node } from '../dom/node';
import { keptList } from '../dom/parent-node';
import type * as selections from '../dom/selection';
import { FIRST, LOCAL_NAME, NAMESPACE, NEXT } from '../dom/slots';
import {
  childElements,
  childText,
  descendants,
  elementFrom,
  findElement,
  firstChildNamed,
  htmlName,
} from '../dom/tree';
import { versions } from '../dom/tree';
import { fail } from '../idl/convert';
import { toInterface } from '../idl/interface';
import { loadModule } from '../idl/lazy';
import { stripAndCollapse } from '../idl/strings';
import type * as histories from '../web/history';
import type * as storages from '../web/storage';
import { HTMLElement } from './element';
import { activeElementIn } from './focus';

declare module '../dom/document' {
  interface Document {
    /** These three are null only in a document that the app has made or emptied. */
    readonly head: Element;
    body: Element;
    readonly activeElement: Element;
    title: string;
    readonly readyState: string;
  }
}

/** The state of the one document that has a window. */
export const page = {
  readyState: 'loading' as 'loading' | 'interactive' | 'complete',
  script: null as Element | null,
  /** Set while the page's parser is running a script. */
  write: undefined as ((markup: string) => void) | undefined,
};

const isPage = (document: Document): boolean => document === current.document;
const isBody = (node: Node): boolean => htmlName(node) === 'body' || htmlName(node) === 'frameset';
const cookies = (): typeof storages.cookies => loadModule<typeof storages>('web/storage.ts').cookies;
const references = (): number => versions.references;

function htmlElementOf(document: Document): Element | null {
  const root = elementFrom(document[FIRST], NEXT);
  return htmlName(root) === 'html' ? root : null;
}

function bodyOf(document: Document): Element | null {
  const root = htmlElementOf(document);
  return (root && childElements(root).find(isBody)) ?? null;
}

function titleOf(document: Document): Element | null {
  const root = elementFrom(document[FIRST], NEXT);
  if (root?.[NAMESPACE] !== SVG) return findElement(document, (element) => htmlName(element) === 'title');
  return childElements(root).find((child) => child[NAMESPACE] === SVG && child[LOCAL_NAME] === 'title') ?? null;
}

function listOf(document: Document, names: string, required?: string): HTMLCollection {
  const wanted = names.split(' ');
  const test = (element: Element): boolean =>
    wanted.includes(htmlName(element)) && (!required || hasAttribute(element, required));
  return keptList(document, `all ${names} ${required}`, () => descendantCollection(document, test, references));
}

export function getSelection(): selections.Selection {
  return loadModule<typeof selections>('dom/selection.ts').selection;
}

export abstract class HTMLDocumentMembers extends Document {
  get defaultView(): EventTarget | null {
    return isPage(this) ? current.window : null;
  }
  get location(): object | null {
    return isPage(this) ? loadModule<typeof histories>('web/history.ts').location : null;
  }
  set location(url: unknown) {
    if (isPage(this)) loadModule<typeof histories>('web/history.ts').navigate(url, false);
  }
  get domain(): string {
    return isPage(this) ? 'localhost' : '';
  }
  get referrer(): string {
    return '';
  }
  get cookie(): string {
    return isPage(this) ? cookies().read() : '';
  }
  set cookie(text: string) {
    if (isPage(this)) cookies().write(`${text}`);
  }
  override get readyState(): string {
    return isPage(this) ? page.readyState : 'complete';
  }
  get lastModified(): string {
    const now = new Date();
    const pad = (part: number): string => `${part}`.padStart(2, '0');
    const time = [now.getHours(), now.getMinutes(), now.getSeconds()].map(pad).join(':');
    return `${pad(now.getMonth() + 1)}/${pad(now.getDate())}/${now.getFullYear()} ${time}`;
  }
  get fullscreenEnabled(): boolean {
    return false;
  }
  get fullscreenElement(): null {
    return null;
  }
  get pointerLockElement(): null {
    return null;
  }
  get hidden(): boolean {
    return !isPage(this);
  }
  get visibilityState(): string {
    return isPage(this) ? 'visible' : 'hidden';
  }
  get designMode(): string {
    return 'off';
  }
  set designMode(mode: string) {
    if (`${mode}`.toLowerCase() === 'on')
      fail('NotSupportedError', 'Document.designMode is not supported by this host');
  }
  get currentScript(): Element | null {
    return isPage(this) ? page.script : null;
  }

  override get title(): string {
    const title = titleOf(this);
    return title ? stripAndCollapse(childText(title)) : '';
  }
  override set title(text: string) {
    const root = elementFrom(this[FIRST], NEXT);
    const parent = root?.[NAMESPACE] === SVG ? root : firstChildNamed(htmlElementOf(this), 'head');
    const create = (): Element | null =>
      parent &&
      preInsert(createElement(this, 'title', parent[NAMESPACE]), parent, parent === root ? root[FIRST] : null);
    const title = titleOf(this) ?? create();
    if (title) replaceAllWithText(title, `${text}`);
  }
  get dir(): string {
    return Reflect.get(htmlElementOf(this) ?? {}, 'dir') ?? '';
  }
  set dir(value: string) {
    const root = htmlElementOf(this);
    if (root) setAttribute(root, 'dir', `${value}`);
  }
  override get head(): Element {
    return firstChildNamed(htmlElementOf(this), 'head')!;
  }
  override get body(): Element {
    return bodyOf(this)!;
  }
  override set body(body: Element) {
    if (body === null || !isBody(toInterface(body, HTMLElement)))
      fail('HierarchyRequestError', 'the element is not a body');
    const old = bodyOf(this);
    const root = elementFrom(this[FIRST], NEXT) ?? fail('HierarchyRequestError', 'the document has no element');
    if (!old) append(root, body);
    else if (old !== body) replace(old, body, root);
  }

  get images(): HTMLCollection {
    return listOf(this, 'img');
  }
  get embeds(): HTMLCollection {
    return listOf(this, 'embed');
  }
  get plugins(): HTMLCollection {
    return listOf(this, 'embed');
  }
  get links(): HTMLCollection {
    return listOf(this, 'a area', 'href');
  }
  get anchors(): HTMLCollection {
    return listOf(this, 'a', 'name');
  }
  get forms(): HTMLCollection {
    return listOf(this, 'form');
  }
  get scripts(): HTMLCollection {
    return listOf(this, 'script');
  }
  getElementsByName(given: string): NodeList {
    const name = `${given}`;
    const test = (element: Element): boolean => attribute(element, 'name') === name && htmlName(element) !== '';
    return keptList(this, `name ${name}`, () => computedNodeList(() => descendants(this, test), references));
  }

  override get activeElement(): Element {
    return activeElementIn(this) ?? bodyOf(this) ?? this.documentElement;
  }
  hasFocus(): boolean {
    return isPage(this);
  }
  getSelection(): selections.Selection | null {
    return isPage(this) ? getSelection() : null;
  }
}
