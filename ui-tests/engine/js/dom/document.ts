/** `Document`. */

import { type CSSStyleSheet, documentSheets, sheetsChanged } from '../css/sheets';
import { elementAt } from '../layout/geometry';
import { type Handle, native } from '../native';
import { location } from '../web/history';
import { cookies } from '../web/storage';
import { current } from './current';
import type { Element } from './element';
import { createElement } from './element-classes';
import { defineHandlers, Event, type EventTarget } from './event-target';
import { eventClasses, GLOBAL_EVENTS } from './events';
import { focusedElement } from './focus';
import { HTML } from './markup';
import { adopt, nodeOf } from './mirror';
import { descendants, detach, DOCUMENT_NODE, elementAncestry, type Node } from './node';
import { Comment, DocumentFragment, ParentNode, Text } from './parent-node';
import { Range, type Selection, selection } from './selection';
import { type Filter, TreeWalker } from './tree-walker';

export class Document extends ParentNode {
  readyState: 'loading' | 'interactive' | 'complete' = 'loading';
  readonly visibilityState = 'visible';
  readonly hidden = false;
  readonly compatMode = 'CSS1Compat';
  readonly characterSet = 'UTF-8';
  readonly contentType = 'text/html';
  readonly referrer = '';
  readonly fonts = { ready: Promise.resolve(), status: 'loaded' };
  _adoptedSheets: CSSStyleSheet[] = [];

  get nodeType(): number {
    return DOCUMENT_NODE;
  }
  get nodeName(): string {
    return '#document';
  }
  override get ownerDocument(): null {
    return null;
  }
  get defaultView(): EventTarget {
    return current.window;
  }
  get location(): typeof location {
    return location;
  }
  get URL(): string {
    return current.href;
  }
  get documentElement(): Element {
    return this.firstElementChild!;
  }
  get scrollingElement(): Element {
    return this.documentElement;
  }
  get head(): Element {
    return this.documentElement.children.find((child) => child.localName === 'head')!;
  }
  get body(): Element {
    return this.documentElement.children.find((child) => child.localName === 'body')!;
  }
  get activeElement(): Element {
    return focusedElement() ?? this.body;
  }
  get title(): string {
    return this.head.querySelector('title')?.textContent.trim() ?? '';
  }
  set title(text: string) {
    (this.head.querySelector('title') ?? this.head.appendChild(this.createElement('title'))).textContent = text;
  }
  get dir(): string {
    return this.documentElement.getAttribute('dir') ?? '';
  }
  get cookie(): string {
    return cookies.read();
  }
  set cookie(text: string) {
    cookies.write(String(text));
  }
  get styleSheets(): CSSStyleSheet[] {
    return documentSheets();
  }
  get adoptedStyleSheets(): CSSStyleSheet[] {
    return this._adoptedSheets;
  }
  set adoptedStyleSheets(sheets: CSSStyleSheet[]) {
    this._adoptedSheets = [...sheets];
    sheetsChanged();
  }

  override _eventParent(): EventTarget {
    return current.window;
  }
  _createMirror(): Handle {
    return native.documentHandle();
  }
  _copy(): never {
    throw new DOMException('cloning the document is not supported by this host', 'NotSupportedError');
  }

  createElement(name: string): Element {
    return createElement(HTML, String(name).toLowerCase());
  }
  createElementNS(namespace: string | null, name: string): Element {
    return createElement(namespace ?? '', String(name));
  }
  createTextNode(data: unknown): Text {
    return new Text(String(data));
  }
  createComment(data: unknown): Comment {
    return new Comment(data);
  }
  createDocumentFragment(): DocumentFragment {
    return new DocumentFragment();
  }
  createEvent(kind: string): Event {
    return new (eventClasses[kind.replace(/s$/, '') as keyof typeof eventClasses] ?? Event)('');
  }
  createTreeWalker(root: Node, whatToShow?: number, filter?: Filter): TreeWalker {
    return new TreeWalker(root, whatToShow, filter);
  }
  createRange(): Range {
    return new Range();
  }
  importNode<T extends Node>(node: T, deep = false): T {
    return node.cloneNode(deep);
  }
  adoptNode<T extends Node>(node: T): T {
    detach(node);
    return node;
  }
  getElementById(id: string): Element | null {
    return nodeOf(native.elementById(String(id).toWellFormed())) as Element | null;
  }
  getElementsByName(name: string): Element[] {
    return descendants(this, (element) => element.getAttribute('name') === name);
  }
  getSelection(): Selection {
    return selection;
  }
  hasFocus(): boolean {
    return true;
  }
  elementFromPoint(x: number, y: number): Element | null {
    return elementAt(x, y);
  }
  elementsFromPoint(x: number, y: number): Element[] {
    return elementAncestry(elementAt(x, y));
  }
}
defineHandlers(Document.prototype, `${GLOBAL_EVENTS} readystatechange selectionchange visibilitychange`);

/** Makes the document, with an empty head and body. */
export function createDocument(): Document {
  const document = (current.document = new Document());
  adopt(document, document._createMirror());
  const root = document.createElement('html');
  root.append(document.createElement('head'), document.createElement('body'));
  document.appendChild(root);
  return document;
}
