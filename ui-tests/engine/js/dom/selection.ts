/** https://w3c.github.io/selection-api/. A text field keeps a selection of its own. */

import { fail, toUnsignedLong } from '../idl/convert';
import { allocate, defineInterfaces, illegalConstructor, toInterface } from '../idl/interface';
import { queueTask } from '../loop/tasks';
import { comparePoints, type Point, pointAfter, pointBefore } from './boundaries';
import { current } from './current';
import { Event, fire } from './event-target';
import type { Node } from './node';
import { Range, rangeBetween, SPAN, StaticRange, toPoint } from './range';
import { CHILD_COUNT, PARENT, SCOPE } from './slots';
import { language } from './steps';
import { lengthOf, rootOf, toNode } from './tree';

let range: Range | null = null;
let backwards = false;
let announcing = false;

function changed(): void {
  if (range && range.startContainer[SCOPE] === null) range = null;
  if (announcing) return;
  announcing = true;
  queueTask(() => {
    announcing = false;
    fire(current.document, new Event('selectionchange'));
  });
}

function setRange(next: Range | null, isBackwards = false): void {
  if (range === null && next === null) return;
  if (range) range[SPAN].changed = undefined;
  range = next;
  backwards = isBackwards;
  if (next) next[SPAN].changed = changed;
  changed();
}

const isOnPage = (node: Node): boolean => node.getRootNode({ composed: true }) === current.document;

export function selectBetween(anchor: Point, focus: Point): void {
  if (!isOnPage(anchor.node) || !isOnPage(focus.node)) return;
  if (rootOf(anchor.node) !== rootOf(focus.node)) return setRange(rangeBetween(focus, focus));
  const isBackwards = comparePoints(focus, anchor) < 0;
  setRange(isBackwards ? rangeBetween(focus, anchor) : rangeBetween(anchor, focus), isBackwards);
}

export const selectedRange = (): Range | null => range;
export const anchorPoint = (): Point | undefined => range?.[SPAN][backwards ? 'end' : 'start'];
export const focusPoint = (): Point | undefined => range?.[SPAN][backwards ? 'start' : 'end'];
const requireRange = (): Range => range ?? fail('InvalidStateError', 'nothing is selected');

export class Selection {
  constructor() {
    illegalConstructor();
  }
  get anchorNode(): Node | null {
    return anchorPoint()?.node ?? null;
  }
  get anchorOffset(): number {
    return anchorPoint()?.offset ?? 0;
  }
  get focusNode(): Node | null {
    return focusPoint()?.node ?? null;
  }
  get focusOffset(): number {
    return focusPoint()?.offset ?? 0;
  }
  get isCollapsed(): boolean {
    return range?.collapsed ?? true;
  }
  get rangeCount(): number {
    return range ? 1 : 0;
  }
  get type(): string {
    return range ? (range.collapsed ? 'Caret' : 'Range') : 'None';
  }
  get direction(): string {
    return this.isCollapsed ? 'none' : backwards ? 'backward' : 'forward';
  }
  getRangeAt(index: number): Range {
    return (toUnsignedLong(index) === 0 && range) || fail('IndexSizeError', `there is no range ${index}`);
  }
  getComposedRanges(): StaticRange[] {
    return range ? [new StaticRange(range as never)] : [];
  }
  addRange(added: Range): void {
    if (isOnPage(toInterface(added, Range).startContainer) && !range) setRange(added);
  }
  removeRange(removed: Range): void {
    if (toInterface(removed, Range) !== range) fail('NotFoundError', 'the range is not selected');
    setRange(null);
  }
  removeAllRanges(): void {
    setRange(null);
  }
  empty(): void {
    setRange(null);
  }
  collapse(node: Node | null, offset = 0): void {
    if (node === null || node === undefined) setRange(null);
    else selectBetween(toPoint(node, offset), toPoint(node, offset));
  }
  setPosition(node: Node | null, offset = 0): void {
    this.collapse(node, offset);
  }
  collapseToStart(): void {
    const { start } = requireRange()[SPAN];
    selectBetween(start, start);
  }
  collapseToEnd(): void {
    const { end } = requireRange()[SPAN];
    selectBetween(end, end);
  }
  extend(node: Node, offset = 0): void {
    if (!isOnPage(toNode(node))) return;
    requireRange();
    selectBetween(anchorPoint()!, toPoint(node, offset));
  }
  setBaseAndExtent(anchor: Node, anchorOffset: number, focus: Node, focusOffset: number): void {
    toNode(focus);
    selectBetween(toPoint(anchor, anchorOffset), toPoint(focus, focusOffset));
  }
  selectAllChildren(node: Node): void {
    selectBetween(toPoint(node, 0), { node, offset: node[CHILD_COUNT] });
  }
  deleteFromDocument(): void {
    range?.deleteContents();
  }
  containsNode(node: Node, partly = false): boolean {
    if (rootOf(toNode(node)) !== (range && rootOf(range.startContainer))) return false;
    const { start, end } = range![SPAN];
    const [first, last] = [0, lengthOf(node)].map((offset) => ({ node, offset }));
    if (!partly) return comparePoints(start, first) <= 0 && comparePoints(end, last) >= 0;
    const [before, after] = node[PARENT] ? [pointBefore(node), pointAfter(node)] : [first, last];
    return comparePoints(start, after) <= 0 && comparePoints(end, before) >= 0;
  }
  toString(): string {
    return range?.toString() ?? '';
  }
}
defineInterfaces(Selection);
for (const [old, name] of Object.entries({ base: 'anchor', extent: 'focus' })) {
  for (const part of ['Node', 'Offset']) {
    Object.defineProperty(
      Selection.prototype,
      old + part,
      Object.getOwnPropertyDescriptor(Selection.prototype, name + part)!,
    );
  }
}
language.extend(Selection);

export const selection = allocate(Selection);
