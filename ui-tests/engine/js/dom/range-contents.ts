/** What ranges do with the nodes between their ends: https://dom.spec.whatwg.org/#concept-range-extract */

import { fail } from '../idl/convert';
import {
  childToward,
  commonAncestor,
  comparePoints,
  isCollapsed,
  type Point,
  pointAfter,
  type Span,
} from './boundaries';
import type { CharacterData } from './character-data';
import { clone } from './clone';
import type { DocumentFragment } from './fragment';
import { append, preInsert, remove } from './mutation';
import type { Node } from './node';
import { CHILD_COUNT, CREATE_FRAGMENT, DATA, DOCUMENT, NEXT, PARENT, TYPE } from './slots';
import { replaceData, splitText } from './text';
import { childrenOf, contains, DOCUMENT_FRAGMENT_NODE, DOCUMENT_TYPE_NODE, following, indexOf } from './tree';
import { isCharacterData, isText, lengthOf } from './tree';
import { ensureInsertable } from './validity';

type Action = 'clone' | 'extract' | 'delete';

const childAt = ({ node, offset }: Point): Node | null => node.childNodes.item(offset);

function takeData(node: CharacterData, from: number, to: number, action: Action): Node {
  const copy = clone(node, node[DOCUMENT], false);
  copy[DATA] = node[DATA].slice(from, to);
  if (action !== 'clone') replaceData(node, from, to - from, '');
  return copy;
}

/** A copy of a child that is only partly in the range, with that part of its contents. */
function takePart(child: Node, start: Point, end: Point, action: Action): Node {
  if (isCharacterData(child)) return takeData(child, start.offset, end.offset, action);
  const contents = takeContents({ start, end }, action);
  if (action === 'delete') return contents;
  const copy = clone(child, child[DOCUMENT], false);
  append(copy, contents);
  return copy;
}

function takeContents(span: Span, action: Action): DocumentFragment {
  const { start, end } = span;
  const fragment = start.node[DOCUMENT][CREATE_FRAGMENT]();
  const keep = (node: Node): unknown => action !== 'delete' && append(fragment, node);
  if (isCollapsed(span)) return fragment;
  if (start.node === end.node && isCharacterData(start.node)) {
    keep(takeData(start.node, start.offset, end.offset, action));
    return fragment;
  }
  const ancestor = commonAncestor(span);
  const [first, last] = [childToward(ancestor, start.node), childToward(ancestor, end.node)];
  const whole = childrenOf(ancestor).slice(
    first ? indexOf(first) + 1 : start.offset,
    last ? indexOf(last) : end.offset,
  );
  if (action !== 'delete' && whole.some((node) => node[TYPE] === DOCUMENT_TYPE_NODE)) {
    fail('HierarchyRequestError', 'a fragment cannot hold a doctype');
  }
  if (first) keep(takePart(first, start, { node: first, offset: lengthOf(first) }, action));
  for (const node of whole) {
    if (action === 'delete') remove(node);
    else keep(action === 'clone' ? clone(node, node[DOCUMENT], true) : node);
  }
  if (last) keep(takePart(last, { node: last, offset: 0 }, end, action));
  return fragment;
}

export function rangeContents(span: Span, action: Action): DocumentFragment {
  const first = childToward(commonAncestor(span), span.start.node);
  const place = first ? pointAfter(first) : span.start;
  const fragment = takeContents({ start: span.start, end: span.end }, action);
  if (action !== 'clone') span.start = span.end = place;
  return fragment;
}

/** https://dom.spec.whatwg.org/#concept-range-insert */
export function insertInRange(span: Span, node: Node): void {
  const { node: container, offset } = span.start;
  if (container === node || (isCharacterData(container) && !(isText(container) && container[PARENT]))) {
    fail('HierarchyRequestError', 'nothing can be inserted at the start of this range');
  }
  let before = isText(container) ? container : childAt(span.start);
  const parent = before?.[PARENT] ?? container;
  ensureInsertable(node, parent, before, false);
  if (isText(container)) before = splitText(container, offset);
  if (before === node) before = node[NEXT];
  remove(node);
  const added = node[TYPE] === DOCUMENT_FRAGMENT_NODE ? node[CHILD_COUNT] : 1;
  const after = { node: parent, offset: (before ? indexOf(before) : parent[CHILD_COUNT]) + added };
  preInsert(node, parent, before);
  if (isCollapsed(span)) span.end = after;
}

/** The nodes that start in a range, and the text that it starts in, in tree order. */
export function nodesIn({ start, end }: Span): Node[] {
  const nodes = [];
  const stop = childAt(end) ?? following(end.node, null, false);
  const first = isCharacterData(start.node) ? start.node : (childAt(start) ?? following(start.node, null, false));
  for (let node = first; node !== null && node !== stop; node = following(node, null)) nodes.push(node);
  return nodes;
}

export function textIn(span: Span): string {
  const { start, end } = span;
  const part = (text: CharacterData): string =>
    text[DATA].slice(text === start.node ? start.offset : 0, text === end.node ? end.offset : undefined);
  return nodesIn(span).filter(isText).map(part).join('');
}

export function containsNode(span: Span, node: Node): boolean {
  if (contains(node, span.start.node) || contains(node, span.end.node)) return false;
  return comparePoints({ node, offset: 0 }, span.start) > 0 && comparePoints({ node, offset: 0 }, span.end) < 0;
}
