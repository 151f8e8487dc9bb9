/** https://dom.spec.whatwg.org/#ranges */

import { fail, toDictionary, toUnsignedLong } from '../idl/convert';
import {
  checkCalls,
  defineInterface,
  defineInterfaces,
  enumerate,
  INTERNAL,
  requireInternal,
  toInterface,
} from '../idl/interface';
import {
  commonAncestor,
  comparePoints,
  isCollapsed,
  liveSpans,
  type Point,
  pointAfter,
  pointBefore,
  type Span,
} from './boundaries';
import { current } from './current';
import type { DocumentFragment } from './fragment';
import { append, replaceAll } from './mutation';
import type { Node } from './node';
import { insertInRange, rangeContents, textIn } from './range-contents';
import { withReactions } from './reactions';
import { PARENT, TYPE } from './slots';
import { language } from './steps';
import { checkOffset } from './text';
import { ATTRIBUTE_NODE, DOCUMENT_FRAGMENT_NODE, DOCUMENT_NODE, DOCUMENT_TYPE_NODE, isText, lengthOf } from './tree';
import { rootOf, toNode } from './tree';

export const SPAN = Symbol('span');

export class AbstractRange {
  declare [SPAN]: Span;

  constructor(key: unknown = undefined) {
    requireInternal(key);
  }
  get startContainer(): Node {
    return this[SPAN].start.node;
  }
  get startOffset(): number {
    return this[SPAN].start.offset;
  }
  get endContainer(): Node {
    return this[SPAN].end.node;
  }
  get endOffset(): number {
    return this[SPAN].end.offset;
  }
  get collapsed(): boolean {
    return isCollapsed(this[SPAN]);
  }
}

function staticPoint(container: unknown, offset: unknown): Point {
  const node = toNode(container);
  if (offset === undefined) throw new TypeError('a static range needs both offsets');
  return { node, offset: toUnsignedLong(offset) };
}

export class StaticRange extends AbstractRange {
  constructor(init: Record<string, unknown>) {
    super(INTERNAL);
    const { endContainer, endOffset, startContainer, startOffset } = toDictionary(init);
    const [start, end] = [staticPoint(startContainer, startOffset), staticPoint(endContainer, endOffset)];
    if ([start, end].some(({ node }) => node[TYPE] === DOCUMENT_TYPE_NODE || node[TYPE] === ATTRIBUTE_NODE)) {
      fail('InvalidNodeTypeError', 'a range cannot end in a doctype or an attribute');
    }
    this[SPAN] = { start, end };
  }
}

export function toPoint(container: unknown, given: unknown): Point {
  const [node, offset] = [toNode(container), toUnsignedLong(given)];
  if (node[TYPE] === DOCUMENT_TYPE_NODE) fail('InvalidNodeTypeError', 'a range cannot end in a doctype');
  checkOffset(offset, lengthOf(node));
  return { node, offset };
}

function withParent(node: unknown): Node {
  return toNode(node)[PARENT] ? (node as Node) : fail('InvalidNodeTypeError', 'the node has no parent');
}

const sharesRoot = (span: Span, node: Node): boolean => rootOf(span.start.node) === rootOf(node);

function select(span: Span, start: Point, end: Point): void {
  span.start = start;
  span.end = end;
  span.changed?.();
}

function setStart(span: Span, point: Point): void {
  select(span, point, sharesRoot(span, point.node) && comparePoints(point, span.end) <= 0 ? span.end : point);
}

function setEnd(span: Span, point: Point): void {
  select(span, sharesRoot(span, point.node) && comparePoints(point, span.start) >= 0 ? span.start : point, point);
}

function positionIn(span: Span, point: Point): number {
  return comparePoints(point, span.start) < 0 ? -1 : Number(comparePoints(point, span.end) > 0);
}

export class Range extends AbstractRange {
  constructor() {
    super(INTERNAL);
    const origin = { node: current.document, offset: 0 };
    liveSpans.add((this[SPAN] = { start: origin, end: origin }));
  }
  get commonAncestorContainer(): Node {
    return commonAncestor(this[SPAN]);
  }
  setStart(node: Node, offset: number): void {
    setStart(this[SPAN], toPoint(node, offset));
  }
  setEnd(node: Node, offset: number): void {
    setEnd(this[SPAN], toPoint(node, offset));
  }
  setStartBefore(node: Node): void {
    setStart(this[SPAN], pointBefore(withParent(node)));
  }
  setStartAfter(node: Node): void {
    setStart(this[SPAN], pointAfter(withParent(node)));
  }
  setEndBefore(node: Node): void {
    setEnd(this[SPAN], pointBefore(withParent(node)));
  }
  setEndAfter(node: Node): void {
    setEnd(this[SPAN], pointAfter(withParent(node)));
  }
  collapse(toStart = false): void {
    const point = toStart ? this[SPAN].start : this[SPAN].end;
    select(this[SPAN], point, point);
  }
  selectNode(node: Node): void {
    select(this[SPAN], pointBefore(withParent(node)), pointAfter(node));
  }
  selectNodeContents(node: Node): void {
    select(this[SPAN], toPoint(node, 0), { node, offset: lengthOf(node) });
  }
  compareBoundaryPoints(how: number, sourceRange: Range): number {
    const [which, mine, theirs] = [how & 0xffff, this[SPAN], toInterface(sourceRange, Range)[SPAN]];
    if (which > 3) fail('NotSupportedError', `${how} is not a way to compare ranges`);
    if (!sharesRoot(mine, theirs.start.node)) fail('WrongDocumentError', 'the ranges are in different trees');
    return comparePoints(which === 0 || which === 3 ? mine.start : mine.end, which < 2 ? theirs.start : theirs.end);
  }

  deleteContents(): void {
    withReactions(() => rangeContents(this[SPAN], 'delete'));
  }
  extractContents(): DocumentFragment {
    return withReactions(() => rangeContents(this[SPAN], 'extract'));
  }
  cloneContents(): DocumentFragment {
    return withReactions(() => rangeContents(this[SPAN], 'clone'));
  }
  insertNode(node: Node): void {
    withReactions(() => insertInRange(this[SPAN], toNode(node)));
  }
  surroundContents(parent: Node): void {
    const [span, type] = [this[SPAN], toNode(parent)[TYPE]];
    const [first, last] = [span.start, span.end].map(({ node }) => (isText(node) ? (node[PARENT] ?? node) : node));
    if (first !== last) fail('InvalidStateError', 'the range holds only a part of a node that is not text');
    if ([DOCUMENT_NODE, DOCUMENT_TYPE_NODE, DOCUMENT_FRAGMENT_NODE].includes(type)) {
      fail('InvalidNodeTypeError', 'this kind of node cannot surround a range');
    }
    withReactions(() => {
      const contents = rangeContents(span, 'extract');
      replaceAll(parent, null);
      insertInRange(span, parent);
      append(parent, contents);
      select(span, pointBefore(parent), pointAfter(parent));
    });
  }

  cloneRange(): Range {
    return rangeBetween(this[SPAN].start, this[SPAN].end);
  }
  detach(): void {}
  isPointInRange(node: Node, offset: number): boolean {
    return sharesRoot(this[SPAN], toNode(node)) && positionIn(this[SPAN], toPoint(node, offset)) === 0;
  }
  comparePoint(node: Node, offset: number): number {
    if (!sharesRoot(this[SPAN], toNode(node))) fail('WrongDocumentError', 'the point is in another tree');
    return positionIn(this[SPAN], toPoint(node, offset));
  }
  intersectsNode(node: Node): boolean {
    const span = this[SPAN];
    if (!sharesRoot(span, toNode(node))) return false;
    return (
      !node[PARENT] ||
      (comparePoints(pointBefore(node), span.end) < 0 && comparePoints(pointAfter(node), span.start) > 0)
    );
  }
  override toString(): string {
    return textIn(this[SPAN]);
  }
}
defineInterfaces(AbstractRange, StaticRange);
checkCalls(Range);
defineInterface(Range, enumerate(0, 'START_TO_START START_TO_END END_TO_END END_TO_START'));
language.extend(Range);

export function rangeBetween(start: Point, end: Point): Range {
  const range = new Range();
  select(range[SPAN], start, end);
  return range;
}
