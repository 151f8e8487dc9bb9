/** Which nodes may go where: https://dom.spec.whatwg.org/#concept-node-ensure-pre-insertion-validity */

import { fail } from '../idl/convert';
import type { Element } from './element';
import type { DocumentFragment } from './fragment';
import type { Node } from './node';
import { ELEMENT_COUNT, FIRST, HOST, LOCAL_NAME, PARENT, SHADOW, TYPE } from './slots';
import { ATTRIBUTE_NODE, childrenOf, DOCUMENT_FRAGMENT_NODE, DOCUMENT_NODE, DOCUMENT_TYPE_NODE } from './tree';
import { ELEMENT_NODE, isElement, isText } from './tree';

function refuse(message: string): never {
  return fail('HierarchyRequestError', message);
}

function isHostIncludingAncestor(node: Node, start: Node): boolean {
  // Frameworks mostly build a tree from its leaves, in elements that are inside nothing yet.
  if (start[PARENT] === null && start[TYPE] === ELEMENT_NODE) return node === start;
  const isLeaf = node[FIRST] === null && !(node as Element)[SHADOW] && (node as Element)[LOCAL_NAME] !== 'template';
  if (isLeaf) return node === start;
  for (let at: Node | null | undefined = start; at; at = at[PARENT] ?? (at as DocumentFragment)[HOST]) {
    if (at === node) return true;
  }
  return false;
}

function ensureFitsDocument(node: Node, document: Node, child: Node | null, replaces: boolean): void {
  const isFragment = node[TYPE] === DOCUMENT_FRAGMENT_NODE;
  if (isFragment ? childrenOf(node).some(isText) : isText(node)) refuse('a document cannot hold text');
  const children = childrenOf(document);
  const position = child ? children.indexOf(child) : children.length;
  const [before, after] = [children.slice(0, position), children.slice(position + Number(replaces))];
  const isDoctype = (each: Node): boolean => each[TYPE] === DOCUMENT_TYPE_NODE;
  const elements = isFragment ? node[ELEMENT_COUNT] : Number(isElement(node));
  if (elements > 1 || (elements === 1 && ([...before, ...after].some(isElement) || after.some(isDoctype)))) {
    refuse('a document has one element, which comes after its doctype');
  }
  if (isDoctype(node) && ([...before, ...after].some(isDoctype) || before.some(isElement))) {
    refuse('a document has one doctype, which comes before its element');
  }
}

export function ensureInsertable(node: Node, parent: Node, child: Node | null, replaces: boolean): void {
  const outer = parent[TYPE];
  const inner = node[TYPE];
  if (outer !== ELEMENT_NODE && outer !== DOCUMENT_FRAGMENT_NODE && outer !== DOCUMENT_NODE) {
    refuse('this kind of node cannot have children');
  }
  if (isHostIncludingAncestor(node, parent)) refuse('a node cannot be put inside itself');
  if (child !== null && child[PARENT] !== parent) fail('NotFoundError', 'the node is not a child of this node');
  if (inner === DOCUMENT_NODE || inner === ATTRIBUTE_NODE) refuse('this kind of node cannot be a child');
  if (outer === DOCUMENT_NODE) ensureFitsDocument(node, parent, child, replaces);
  else if (inner === DOCUMENT_TYPE_NODE) refuse('only a document can hold a doctype');
}
