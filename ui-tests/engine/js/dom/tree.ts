/** Reads the tree: https://dom.spec.whatwg.org/#trees. Nothing here recurses, so depth does not matter. */

import type { CharacterData, Text } from './character-data';
import type { Element } from './element';
import { HTML } from './names';
import type { Node } from './node';
import type { ShadowRoot } from './shadow-root';
import { CHILD_COUNT, CHILDREN_VERSION, DATA, FIRST, HOST, LAST, LOCAL_NAME, NAMESPACE, NEXT, PARENT } from './slots';
import { PREVIOUS, SCOPE, SHADOW, SHADOW_INIT, TYPE } from './slots';

export const ELEMENT_NODE = 1;
export const ATTRIBUTE_NODE = 2;
export const TEXT_NODE = 3;
export const CDATA_SECTION_NODE = 4;
export const PROCESSING_INSTRUCTION_NODE = 7;
export const COMMENT_NODE = 8;
export const DOCUMENT_NODE = 9;
export const DOCUMENT_TYPE_NODE = 10;
export const DOCUMENT_FRAGMENT_NODE = 11;

/** Counters that go up with changes to any tree. Caches are kept against them. */
export const versions = {
  any: 0,
  /** An element was inserted or removed. */
  elements: 0,
  /** That, or an attribute changed that names an element or refers to one. */
  references: 0,
};

/** How many of the latest changes are remembered. */
export const REMEMBERED = 64;

/**
 * The elements that were last inserted or removed, or given another class or name, in a ring. A live list that is only
 * a few changes behind is patched from these, so that a loop which changes it and reads it stays linear.
 */
export const recent = { count: 0, elements: [] as Element[] };

export function noteChanged(element: Element): void {
  recent.elements[recent.count++ % REMEMBERED] = element;
}

/** The brand check for an argument. */
export function toNode(value: unknown): Node {
  if ((value as Node | null)?.[PARENT] === undefined) throw new TypeError("the argument is not of type 'Node'");
  return value as Node;
}

export function isElement(node: Node): node is Element {
  return node[TYPE] === ELEMENT_NODE;
}

export function isText(node: Node): node is Text {
  return node[TYPE] === TEXT_NODE || node[TYPE] === CDATA_SECTION_NODE;
}

export function isCharacterData(node: Node): node is CharacterData {
  return DATA in node;
}

export function isShadowRoot(node: Node): node is ShadowRoot {
  return node[TYPE] === DOCUMENT_FRAGMENT_NODE && SHADOW_INIT in node;
}

/** The local name of an HTML element, and the empty string for any other node. */
export function htmlName(node: Node | null | undefined): string {
  return (node as Element | null)?.[NAMESPACE] === HTML ? (node as Element)[LOCAL_NAME] : '';
}

export function parentElementOf(node: Node): Element | null {
  const parent = node[PARENT];
  return parent !== null && parent[TYPE] === ELEMENT_NODE ? (parent as Element) : null;
}

/** The parent, or for a shadow root its host. */
export function parentOrHost(node: Node): Node | null {
  return node[PARENT] ?? (isShadowRoot(node) ? node[HOST] : null);
}

export function rootOf(start: Node): Node {
  let node = start[SCOPE] ?? start;
  while (node[PARENT] !== null) node = node[PARENT];
  return node;
}

export function shadowIncludingRoot(start: Node): Node {
  let root = rootOf(start);
  while (isShadowRoot(root)) root = rootOf(root[HOST]);
  return root;
}

/** Whether `ancestor` is `start`, or is around it. */
export function contains(ancestor: Node, start: Node | null): boolean {
  for (let node = start; node !== null; node = node[PARENT]) if (node === ancestor) return true;
  return false;
}

export function shadowContains(ancestor: Node, start: Node | null): boolean {
  for (let node = start; node !== null; node = parentOrHost(node)) if (node === ancestor) return true;
  return false;
}

/** https://dom.spec.whatwg.org/#retarget */
export function retarget(start: Node, against: Node | null): Node {
  let node = start;
  for (let root = rootOf(node); isShadowRoot(root) && !shadowContains(root, against); root = rootOf(node))
    node = root[HOST];
  return node;
}

export function childrenOf(parent: Node): Node[] {
  const children = [];
  for (let child = parent[FIRST]; child !== null; child = child[NEXT]) children.push(child);
  return children;
}

export function childElements(parent: Node): Element[] {
  return childrenOf(parent).filter(isElement);
}

/** The first element from `start` on, in one direction. */
export function elementFrom(start: Node | null, direction: typeof NEXT | typeof PREVIOUS): Element | null {
  let node = start;
  while (node !== null && node[TYPE] !== ELEMENT_NODE) node = node[direction];
  return node as Element | null;
}

export function firstChildNamed<T extends Element = Element>(parent: Node | null, name: string): T | null {
  for (let child = parent?.[FIRST]; child; child = child[NEXT]) if (htmlName(child) === name) return child as T;
  return null;
}

export function ancestorNamed<T extends Element = Element>(start: Node, name: string): T | null {
  for (let node = start[PARENT]; node !== null; node = node[PARENT]) if (htmlName(node) === name) return node as T;
  return null;
}

/** A node and its ancestors, innermost first. */
function ancestry(start: Node | null): Node[] {
  const nodes = [];
  for (let node = start; node !== null; node = node[PARENT]) nodes.push(node);
  return nodes;
}

/** An element and the elements around it, innermost first. */
export function elementAncestry(start: Element | null): Element[] {
  return ancestry(start).filter(isElement);
}

/** The node after `node` in tree order, within `root`. */
export function following(node: Node, root: Node | null, intoChildren = true): Node | null {
  if (intoChildren && node[FIRST] !== null) return node[FIRST];
  for (let at: Node | null = node; at !== null && at !== root; at = at[PARENT]) if (at[NEXT] !== null) return at[NEXT];
  return null;
}

function lastDescendant(start: Node): Node {
  let node = start;
  while (node[LAST] !== null) node = node[LAST];
  return node;
}

/** The node before `node` in tree order, within `root`. */
export function preceding(node: Node, root: Node | null): Node | null {
  if (node === root) return null;
  return node[PREVIOUS] === null ? node[PARENT] : lastDescendant(node[PREVIOUS]);
}

/** The first element after `start` and under `root` that passes `test`. */
export function findElement(root: Node, test: (element: Element) => boolean, start: Node = root): Element | null {
  for (let node = following(start, root); node !== null; node = following(node, root)) {
    if (node[TYPE] === ELEMENT_NODE && test(node as Element)) return node as Element;
  }
  return null;
}

/** The elements under `root` that pass `test`, in tree order. */
export function descendants(root: Node, test?: (element: Element) => boolean): Element[] {
  const found: Element[] = [];
  for (let node = root[FIRST]; node !== null; node = node[FIRST] ?? following(node, root, false)) {
    if (node[TYPE] === ELEMENT_NODE && (test === undefined || test(node as Element))) found.push(node as Element);
  }
  return found;
}

/** Visits `root` and all that is under it, shadow trees included. */
export function walkShadowIncluding(root: Node, visit: (node: Node) => void): void {
  for (let node: Node | null = root; node !== null; node = following(node, root)) {
    visit(node);
    const shadow = (node as Element)[SHADOW];
    if (shadow) walkShadowIncluding(shadow, visit);
  }
}

export function descendantText(root: Node): string {
  let text = '';
  for (let node = root[FIRST]; node !== null; node = node[FIRST] ?? following(node, root, false)) {
    if (node[TYPE] === TEXT_NODE || node[TYPE] === CDATA_SECTION_NODE) text += (node as Text)[DATA];
  }
  return text;
}

export function childText(parent: Node): string {
  let text = '';
  for (let child = parent[FIRST]; child !== null; child = child[NEXT]) if (isText(child)) text += child[DATA];
  return text;
}

export function lengthOf(node: Node): number {
  return isCharacterData(node) ? node[DATA].length : node[CHILD_COUNT];
}

/** Nodes this close to an end of their list are counted, and a change to the list then costs no renumbering. */
const NEAR = 24;
const numberings = new WeakMap<Node, { version: number; indexes: Map<Node, number> }>();

export function indexOf(node: Node): number {
  const parent = node[PARENT];
  if (parent === null) return 0;
  let back = node[PREVIOUS];
  let forth = node[NEXT];
  for (let distance = 0; distance < NEAR; distance++) {
    if (back === null) return distance;
    if (forth === null) return parent[CHILD_COUNT] - 1 - distance;
    back = back[PREVIOUS];
    forth = forth[NEXT];
  }
  let numbering = numberings.get(parent);
  if (numbering?.version !== parent[CHILDREN_VERSION]) {
    const indexes = new Map(childrenOf(parent).map((child, index) => [child, index]));
    numberings.set(parent, (numbering = { version: parent[CHILDREN_VERSION], indexes }));
  }
  return numbering.indexes.get(node)!;
}

/** Compares two nodes of one tree, as `sort` wants it. */
export function inTreeOrder(a: Node, b: Node): number {
  if (a === b) return 0;
  const [first, second] = [ancestry(a), ancestry(b)];
  while (first.length > 0 && first.at(-1) === second.at(-1)) {
    first.pop();
    second.pop();
  }
  if (first.length === 0 || second.length === 0) return first.length - second.length;
  const [left, right] = [first.at(-1)!, second.at(-1)!];
  if (left[NEXT] === right) return -1;
  return right[NEXT] === left ? 1 : indexOf(left) - indexOf(right);
}
