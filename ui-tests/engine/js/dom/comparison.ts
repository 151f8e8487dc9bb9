/** The questions about nodes that few apps ask: equality, position and namespace lookup. */

import type { Attr } from './attr';
import { findByNamespace } from './attributes';
import type { DocumentType } from './character-data';
import type { Element } from './element';
import { XML, XMLNS } from './names';
import type { Node } from './node';
import { ATTRIBUTES, CHILD_COUNT, FIRST, LOCAL_NAME, NAMESPACE, NEXT, PREFIX, TYPE } from './slots';
import { ATTRIBUTE_NODE, contains, DOCUMENT_NODE, DOCUMENT_TYPE_NODE, elementAncestry, elementFrom } from './tree';
import { following, inTreeOrder, isElement, parentElementOf, rootOf } from './tree';

const [DISCONNECTED, PRECEDING, FOLLOWING, CONTAINS, CONTAINED_BY, SPECIFIC] = [1, 2, 4, 8, 16, 32];

const isAttr = (node: Node): node is Attr => node[TYPE] === ATTRIBUTE_NODE;

function identity(node: Node): unknown[] {
  if (isElement(node)) return [node[NAMESPACE], node[PREFIX], node[LOCAL_NAME], node[ATTRIBUTES].length];
  if (isAttr(node)) return [node.namespaceURI, node.localName, node.value];
  if (node[TYPE] !== DOCUMENT_TYPE_NODE) return [node.nodeName, node.nodeValue];
  const { name, publicId, systemId } = node as DocumentType;
  return [name, publicId, systemId];
}

function areAlike(a: Node, b: Node): boolean {
  if (a[TYPE] !== b[TYPE] || a[CHILD_COUNT] !== b[CHILD_COUNT]) return false;
  const theirs = identity(b);
  if (identity(a).some((part, index) => part !== theirs[index])) return false;
  return (
    !isElement(a) ||
    a[ATTRIBUTES].every((each) => findByNamespace(b as Element, each.namespace, each.localName)?.value === each.value)
  );
}

/** https://dom.spec.whatwg.org/#concept-node-equals */
export function areEqual(first: Node, second: Node): boolean {
  let other: Node | null = second;
  for (let node: Node | null = first; node !== null; node = following(node, first)) {
    if (!areAlike(node, other!)) return false;
    other = following(other!, second);
  }
  return true;
}

/** Separate trees have an order too, which only has to stay the same. */
const ranks = new WeakMap<Node, number>();
let ranked = 0;

function rankOf(root: Node): number {
  if (!ranks.has(root)) ranks.set(root, ranked++);
  return ranks.get(root)!;
}

/** https://dom.spec.whatwg.org/#dom-node-comparedocumentposition */
export function documentPosition(self: Node, other: Node): number {
  if (self === other) return 0;
  const [mine, theirs] = [self, other].map((node) => (isAttr(node) ? (node.ownerElement ?? node) : node));
  if (rootOf(mine) !== rootOf(theirs)) {
    return DISCONNECTED | SPECIFIC | (rankOf(rootOf(theirs)) < rankOf(rootOf(mine)) ? PRECEDING : FOLLOWING);
  }
  if (mine === theirs && isAttr(self) && isAttr(other)) {
    const first = (mine as Element)[ATTRIBUTES].find(({ node }) => node === self || node === other);
    return SPECIFIC | (first?.node === other ? PRECEDING : FOLLOWING);
  }
  if (!isAttr(other) && contains(theirs, mine)) return CONTAINS | PRECEDING;
  if (!isAttr(self) && contains(mine, theirs)) return CONTAINED_BY | FOLLOWING;
  return inTreeOrder(theirs, mine) < 0 ? PRECEDING : FOLLOWING;
}

/** The elements whose declarations apply to a node, innermost first. */
function declaringElements(node: Node): Element[] {
  if (isElement(node)) return elementAncestry(node);
  if (isAttr(node)) return elementAncestry(node.ownerElement);
  return elementAncestry(node[TYPE] === DOCUMENT_NODE ? elementFrom(node[FIRST], NEXT) : parentElementOf(node));
}

/** https://dom.spec.whatwg.org/#locate-a-namespace-prefix */
export function locatePrefix(node: Node, namespace: string | null): string | null {
  if (namespace === null) return null;
  for (const element of declaringElements(node)) {
    if (element[NAMESPACE] === namespace && element[PREFIX] !== null) return element[PREFIX];
    const declared = element[ATTRIBUTES].find(({ prefix, value }) => prefix === 'xmlns' && value === namespace);
    if (declared) return declared.localName;
  }
  return null;
}

/** https://dom.spec.whatwg.org/#locate-a-namespace */
export function locateNamespace(node: Node, prefix: string | null): string | null {
  for (const element of declaringElements(node)) {
    if (prefix === 'xml' || prefix === 'xmlns') return prefix === 'xml' ? XML : XMLNS;
    if (element[NAMESPACE] !== null && element[PREFIX] === prefix) return element[NAMESPACE];
    const name = prefix === null ? 'xmlns' : `xmlns:${prefix}`;
    const declared = element[ATTRIBUTES].find((each) => each.namespace === XMLNS && each.name === name);
    if (declared) return declared.value || null;
  }
  return null;
}
