/** `Node`: the tree's links and the operations that change them. */

import { type Handle, NONE } from '../native';
import { type NodeList, nodeList } from './collections';
import { current } from './current';
import type { Document } from './document';
import type { Element } from './element';
import { EventTarget } from './event-target';
import { exposeFields } from './interfaces';
import { connect, disconnect, disconnectChildren } from './mirror';
import { mutationObservers, recordMutation } from './mutations';

export const [ELEMENT_NODE, TEXT_NODE, COMMENT_NODE, DOCUMENT_NODE, DOCUMENT_FRAGMENT_NODE] = [1, 3, 8, 9, 11];
const [DISCONNECTED, PRECEDING, FOLLOWING, CONTAINS, CONTAINED_BY] = [1, 2, 4, 8, 16];

export abstract class Node extends EventTarget {
  parentNode: Node | null = null;
  firstChild: Node | null = null;
  lastChild: Node | null = null;
  previousSibling: Node | null = null;
  nextSibling: Node | null = null;
  /** This node's copy in the layout engine. */
  _handle: Handle = NONE;
  declare _childNodes?: NodeList<Node>;

  abstract get nodeType(): number;
  abstract get nodeName(): string;
  abstract _createMirror(parent: Handle): Handle;
  /** A copy of this node without its children. */
  abstract _copy(): Node;
  _connected?(): void;
  _disconnected?(): void;
  _childrenChanged?(): void;

  get ownerDocument(): Document | null {
    return current.document;
  }
  get baseURI(): string {
    return current.href;
  }
  get isConnected(): boolean {
    return this._handle !== NONE;
  }
  get parentElement(): Element | null {
    return this.parentNode?.nodeType === ELEMENT_NODE ? (this.parentNode as Element) : null;
  }
  get childNodes(): NodeList<Node> {
    return (this._childNodes ??= nodeList(childrenOf(this)));
  }
  get nodeValue(): string | null {
    return null;
  }
  set nodeValue(_value: string | null) {}
  get textContent(): string {
    let text = '';
    for (let child = this.firstChild; child; child = child.nextSibling) {
      if (child.nodeType !== COMMENT_NODE) text += child.textContent;
    }
    return text;
  }
  set textContent(value: string | null) {
    const text = String(value ?? '');
    replaceAll(this, text === '' ? null : current.document.createTextNode(text));
  }

  override _eventParent(): EventTarget | null {
    return this.parentNode;
  }
  hasChildNodes(): boolean {
    return this.firstChild !== null;
  }
  getRootNode(): Node {
    return this.parentNode?.getRootNode() ?? this;
  }
  isSameNode(other: Node | null): boolean {
    return this === other;
  }
  contains(other: Node | null): boolean {
    for (let node = other; node; node = node.parentNode) if (node === this) return true;
    return false;
  }
  appendChild<T extends Node>(child: T): T {
    return insert(this, child, null);
  }
  insertBefore<T extends Node>(child: T, before: Node | null): T {
    return insert(this, child, before ?? null);
  }
  removeChild<T extends Node>(child: T): T {
    requireChild(this, child);
    detach(child);
    return child;
  }
  replaceChild<T extends Node>(child: Node, old: T): T {
    requireChild(this, old);
    if (child === old) return old;
    insert(this, child, old);
    detach(old);
    return old;
  }
  cloneNode(deep = false): this {
    const copy = this._copy();
    if (deep)
      for (let child = this.firstChild; child; child = child.nextSibling) link(copy, child.cloneNode(true), null);
    return copy as this;
  }
  normalize(): void {
    for (const child of childrenOf(this)) {
      const previous = child.previousSibling;
      if (child.nodeType !== TEXT_NODE) child.normalize();
      else if (previous?.nodeType === TEXT_NODE) previous.nodeValue += this.removeChild(child).textContent;
      else if (child.nodeValue === '') detach(child);
    }
  }
  compareDocumentPosition(other: Node): number {
    if (this === other) return 0;
    const [mine, theirs] = [ancestry(this).reverse(), ancestry(other).reverse()];
    if (mine[0] !== theirs[0]) return DISCONNECTED | FOLLOWING;
    const fork = mine.findIndex((node, index) => node !== theirs[index]);
    if (fork === -1) return CONTAINED_BY | FOLLOWING;
    if (fork === theirs.length) return CONTAINS | PRECEDING;
    for (let node: Node | null = mine[fork]; node; node = node.nextSibling) if (node === theirs[fork]) return FOLLOWING;
    return PRECEDING;
  }
}

const constants = {
  ...{ ELEMENT_NODE, ATTRIBUTE_NODE: 2, TEXT_NODE, COMMENT_NODE, DOCUMENT_NODE, DOCUMENT_FRAGMENT_NODE },
  DOCUMENT_POSITION_DISCONNECTED: DISCONNECTED,
  DOCUMENT_POSITION_PRECEDING: PRECEDING,
  DOCUMENT_POSITION_FOLLOWING: FOLLOWING,
  DOCUMENT_POSITION_CONTAINS: CONTAINS,
  DOCUMENT_POSITION_CONTAINED_BY: CONTAINED_BY,
};
exposeFields(Node.prototype, 'parentNode firstChild lastChild previousSibling nextSibling');
// Libraries take these getters from `Node.prototype` itself, and call them on nodes of any kind.
for (const name of ['nodeType', 'nodeName'] as const) {
  Object.defineProperty(Node.prototype, name, {
    get(this: Node): unknown {
      return this[name];
    },
  });
}
Object.assign(Node, constants);
Object.assign(Node.prototype, constants);

export function childrenOf(parent: Node): Node[] {
  const children = [];
  for (let child = parent.firstChild; child; child = child.nextSibling) children.push(child);
  return children;
}

/** A node and its ancestors, innermost first. */
export function ancestry(start: Node | null): Node[] {
  const nodes = [];
  for (let node = start; node; node = node.parentNode) nodes.push(node);
  return nodes;
}

/** An element and the elements around it, innermost first. */
export function elementAncestry(start: Element | null): Element[] {
  return ancestry(start).filter(isElement);
}

export function isElement(node: Node): node is Element {
  return node.nodeType === ELEMENT_NODE;
}

/** The node after `node` in tree order, within `root`. */
export function following(node: Node, root: Node, intoChildren = true): Node | null {
  if (intoChildren && node.firstChild) return node.firstChild;
  for (let at: Node | null = node; at && at !== root; at = at.parentNode) if (at.nextSibling) return at.nextSibling;
  return null;
}

/** The elements under `root` that pass `test`, in tree order. */
export function descendants(root: Node, test: (element: Element) => boolean = () => true): Element[] {
  const found = [];
  for (let node = following(root, root); node; node = following(node, root)) {
    if (isElement(node) && test(node)) found.push(node);
  }
  return found;
}

export function inTreeOrder(a: Node, b: Node): number {
  return a === b ? 0 : a.compareDocumentPosition(b) & FOLLOWING ? -1 : 1;
}

function requireChild(parent: Node, child: Node): void {
  if (child?.parentNode !== parent) throw new DOMException('the node is not a child of this node', 'NotFoundError');
}

/** Joins a parentless node to a parent, and tells nobody. */
export function link(parent: Node, child: Node, before: Node | null): void {
  const previous = before ? before.previousSibling : parent.lastChild;
  child.parentNode = parent;
  child.previousSibling = previous;
  child.nextSibling = before;
  if (previous) previous.nextSibling = child;
  else parent.firstChild = child;
  if (before) before.previousSibling = child;
  else parent.lastChild = child;
  if (parent._childNodes) parent._childNodes = undefined;
}

function unlink(parent: Node, child: Node): void {
  const { previousSibling, nextSibling } = child;
  if (previousSibling) previousSibling.nextSibling = nextSibling;
  else parent.firstChild = nextSibling;
  if (nextSibling) nextSibling.previousSibling = previousSibling;
  else parent.lastChild = previousSibling;
  child.parentNode = child.previousSibling = child.nextSibling = null;
  if (parent._childNodes) parent._childNodes = undefined;
}

/** Called before nodes leave the document: `root` itself, or only its children. It may run the app's listeners. */
export const removal = { before: (() => {}) as (root: Node, itself: boolean) => void };

export function detach(child: Node): void {
  if (child._handle !== NONE) removal.before(child, true);
  const { parentNode: target, previousSibling, nextSibling } = child;
  if (!target) return;
  if (mutationObservers.size > 0) {
    recordMutation({ type: 'childList', target, removedNodes: [child], previousSibling, nextSibling });
  }
  if (child._handle !== NONE) disconnect(child);
  unlink(target, child);
  target._childrenChanged?.();
}

function insert<T extends Node>(target: Node, child: T, before: Node | null): T {
  if (!(child instanceof Node)) throw new TypeError(`only a Node can be inserted, not ${String(child)}`);
  if (before) requireChild(target, before);
  if (child === target || (child.firstChild && child.contains(target))) {
    throw new DOMException('a node cannot be put inside itself', 'HierarchyRequestError');
  }
  const nextSibling = before === child ? child.nextSibling : before;
  const addedNodes = child.nodeType === DOCUMENT_FRAGMENT_NODE ? childrenOf(child) : [child];
  for (const node of addedNodes) {
    if (node.parentNode) detach(node);
    link(target, node, nextSibling);
    if (target._handle !== NONE) connect(node);
  }
  if (mutationObservers.size > 0 && addedNodes.length > 0) {
    recordMutation({
      type: 'childList',
      target,
      addedNodes,
      previousSibling: addedNodes[0].previousSibling,
      nextSibling,
    });
  }
  target._childrenChanged?.();
  return child;
}

/** Replaces all of a node's children, in one step however many there are. */
export function replaceAll(target: Node, child: Node | null): void {
  if (target._handle !== NONE) removal.before(target, false);
  if (target.firstChild) {
    const removedNodes = childrenOf(target);
    if (mutationObservers.size > 0) recordMutation({ type: 'childList', target, removedNodes });
    if (target._handle !== NONE) disconnectChildren(target);
    for (const node of removedNodes) unlink(target, node);
    target._childrenChanged?.();
  }
  if (child) insert(target, child, null);
}
