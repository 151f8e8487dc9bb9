/** The members that elements, text, fragments and the document share, and the node types other than elements. */

import { layoutState } from '../layout/flush';
import { type Handle, NONE, native } from '../native';
import { collection, type HTMLCollection, type NodeList, nodeList } from './collections';
import type { Element } from './element';
import { mutationObservers, recordMutation } from './mutations';
import { childrenOf, descendants, detach, isElement, Node, replaceAll } from './node';
import { COMMENT_NODE, DOCUMENT_FRAGMENT_NODE, TEXT_NODE } from './node';
import { query } from './selectors';

type Content = Node | string;

function toNode(contents: Content[]): Node {
  const nodes = contents.map((content) => (content instanceof Node ? content : new Text(content)));
  if (nodes.length === 1) return nodes[0];
  const fragment = new DocumentFragment();
  for (const node of nodes) fragment.appendChild(node);
  return fragment;
}

function elementFrom(start: Node | null, direction: 'nextSibling' | 'previousSibling'): Element | null {
  for (let node = start; node; node = node[direction]) if (isElement(node)) return node;
  return null;
}

export abstract class ChildNode extends Node {
  get nextElementSibling(): Element | null {
    return elementFrom(this.nextSibling, 'nextSibling');
  }
  get previousElementSibling(): Element | null {
    return elementFrom(this.previousSibling, 'previousSibling');
  }
  remove(): void {
    detach(this);
  }
  before(...contents: Content[]): void {
    this.parentNode?.insertBefore(toNode(contents), this);
  }
  after(...contents: Content[]): void {
    let next = this.nextSibling;
    while (next && contents.includes(next)) next = next.nextSibling;
    this.parentNode?.insertBefore(toNode(contents), next);
  }
  replaceWith(...contents: Content[]): void {
    this.after(...contents);
    if (!contents.includes(this)) detach(this);
  }
}

export abstract class ParentNode extends ChildNode {
  get children(): HTMLCollection<Element> {
    return collection(childrenOf(this).filter(isElement));
  }
  get childElementCount(): number {
    return this.children.length;
  }
  get firstElementChild(): Element | null {
    return elementFrom(this.firstChild, 'nextSibling');
  }
  get lastElementChild(): Element | null {
    return elementFrom(this.lastChild, 'previousSibling');
  }
  append(...contents: Content[]): void {
    this.appendChild(toNode(contents));
  }
  prepend(...contents: Content[]): void {
    this.insertBefore(toNode(contents), this.firstChild);
  }
  replaceChildren(...contents: Content[]): void {
    replaceAll(this, toNode(contents));
  }
  querySelector(selector: string): Element | null {
    return query(this, selector, false)[0] ?? null;
  }
  querySelectorAll(selector: string): NodeList<Element> {
    return nodeList(query(this, selector, true));
  }
  getElementsByTagName(name: string): HTMLCollection<Element> {
    const wanted = name.toLowerCase();
    return collection(descendants(this, (element) => name === '*' || element.localName.toLowerCase() === wanted));
  }
  getElementsByClassName(names: string): HTMLCollection<Element> {
    const wanted = names.trim().split(/\s+/);
    return collection(descendants(this, (element) => wanted.every((name) => element.classList.contains(name))));
  }
}

export class DocumentFragment extends ParentNode {
  get nodeType(): number {
    return DOCUMENT_FRAGMENT_NODE;
  }
  get nodeName(): string {
    return '#document-fragment';
  }
  getElementById(id: string): Element | null {
    return descendants(this, (element) => element.id === id)[0] ?? null;
  }
  _createMirror(parent: Handle): Handle {
    return native.createElement(parent, '', 'fragment', []);
  }
  _copy(): Node {
    return new DocumentFragment();
  }
}

export abstract class CharacterData extends ChildNode {
  _data: string;

  constructor(data: unknown = '') {
    super();
    this._data = String(data);
  }

  get data(): string {
    return this._data;
  }
  set data(value: unknown) {
    if (mutationObservers.size > 0) recordMutation({ type: 'characterData', target: this, oldValue: this._data });
    this._data = value === null ? '' : String(value);
    if (this._handle !== NONE) {
      native.setText(this._handle, this._data.toWellFormed());
      layoutState.dirty = true;
    }
    this.parentNode?._childrenChanged?.();
  }
  override get nodeValue(): string {
    return this._data;
  }
  override set nodeValue(value: string | null) {
    this.data = value;
  }
  override get textContent(): string {
    return this._data;
  }
  override set textContent(value: string | null) {
    this.data = value;
  }
  get length(): number {
    return this._data.length;
  }
  appendData(text: string): void {
    this.data = this._data + text;
  }
}

export class Text extends CharacterData {
  get nodeType(): number {
    return TEXT_NODE;
  }
  get nodeName(): string {
    return '#text';
  }
  splitText(offset: number): Text {
    const rest = new Text(this._data.slice(offset));
    this.data = this._data.slice(0, offset);
    this.after(rest);
    return rest;
  }
  _createMirror(parent: Handle): Handle {
    // Style sheets reach the engine in document order through `css/sheets`, not as the text of their elements.
    const isSheet = this.parentNode !== null && 'sheet' in this.parentNode;
    return isSheet ? native.createComment(parent) : native.createText(parent, this._data.toWellFormed());
  }
  _copy(): Node {
    return new Text(this._data);
  }
}

export class Comment extends CharacterData {
  get nodeType(): number {
    return COMMENT_NODE;
  }
  get nodeName(): string {
    return '#comment';
  }
  _createMirror(parent: Handle): Handle {
    return native.createComment(parent);
  }
  _copy(): Node {
    return new Comment(this._data);
  }
}
