/**
 * Edits in `contenteditable` content: https://w3c.github.io/input-events/. Editors such as ProseMirror and Lexical
 * handle most keys themselves, and read the rest from the mutations and the selection.
 */

import { childToward, comparePoints, type Point, pointAfter, pointBefore } from '../dom/boundaries';
import type { Text } from '../dom/character-data';
import { clone } from '../dom/clone';
import { createElement } from '../dom/create-element';
import { current } from '../dom/current';
import type { Element } from '../dom/element';
import { fire } from '../dom/event-target';
import { InputEvent, type Modifiers, TARGET_RANGES } from '../dom/events';
import { append, detach, preInsert } from '../dom/mutation';
import type { Node } from '../dom/node';
import { rangeBetween, SPAN, StaticRange } from '../dom/range';
import { anchorPoint, focusPoint, selectBetween, selectedRange } from '../dom/selection';
import { CREATE_TEXT, DATA, FIRST, NEXT, PARENT } from '../dom/slots';
import { replaceData } from '../dom/text';
import {
  childrenOf,
  contains,
  elementAncestry,
  following,
  htmlName,
  isElement,
  isText,
  lengthOf,
  preceding,
} from '../dom/tree';
import { editableState, editingHost } from '../html/editable';
import { computedValue } from '../view/computed';
import { neighbour } from './editing';

const collapseTo = (point: Point): void => selectBetween(point, point);
const isSame = (a: Point, b: Point): boolean => comparePoints(a, b) === 0;
const elementOf = (node: Node): Element => (isElement(node) ? node : node.parentElement!);

function blockOf(host: Element, node: Node): Element {
  const isBlock = (element: Element): boolean =>
    element === host || !/^(inline|contents)/.test(computedValue(element, 'display'));
  return elementAncestry(elementOf(node)).find(isBlock)!;
}

/** What the caret steps over: text, a line break, an image, or something that cannot be edited. */
function isLeaf(node: Node): boolean {
  if (isText(node))
    return node[DATA] !== '' && (/\S|^[ \xa0]+$/.test(node[DATA]) || node[PARENT]![FIRST]![NEXT] === null);
  return isElement(node) && (['br', 'img', 'hr'].includes(htmlName(node)) || editableState(node) === 'false');
}

function leavesOf(root: Node): Node[] {
  const leaves = [];
  for (let node = root[FIRST]; node !== null; node = following(node, root, !isLeaf(node)))
    if (isLeaf(node)) leaves.push(node);
  return leaves;
}

function edgeOf(root: Node, atEnd: boolean): Point {
  const leaf = leavesOf(root).at(atEnd ? -1 : 0);
  if (!leaf) return { node: root, offset: 0 };
  if (isText(leaf)) return { node: leaf, offset: atEnd ? leaf[DATA].length : 0 };
  return atEnd && htmlName(leaf) !== 'br' ? pointAfter(leaf) : pointBefore(leaf);
}

/** The point one character or word away, which may be the near edge of the next block. */
function stepFrom(host: Element, from: Point, forwards: boolean, word: boolean): Point {
  const { node, offset } = from;
  if (isText(node) && offset !== (forwards ? node[DATA].length : 0)) {
    return { node, offset: neighbour(node[DATA], offset, forwards, word) };
  }
  const block = blockOf(host, node);
  const filler = leavesOf(block).at(-1);
  const others = leavesOf(host).filter((leaf) => leaf !== node && !(leaf === filler && htmlName(leaf) === 'br'));
  const isAfter = (leaf: Node): boolean => comparePoints(pointBefore(leaf), from) >= 0;
  const leaf = forwards ? others.find(isAfter) : others.findLast((each) => !isAfter(each));
  if (!leaf) return from;
  if (blockOf(host, leaf) !== block) {
    if (isText(leaf)) return { node: leaf, offset: forwards ? 0 : leaf[DATA].length };
    return forwards || htmlName(leaf) === 'br' ? pointBefore(leaf) : pointAfter(leaf);
  }
  if (isText(leaf))
    return { node: leaf, offset: neighbour(leaf[DATA], forwards ? 0 : leaf[DATA].length, forwards, word) };
  return forwards ? pointAfter(leaf) : pointBefore(leaf);
}

/** An empty block keeps its line, and a place for the caret, with a line break. */
function keepOpen(block: Element): void {
  if (leavesOf(block).length > 0) return;
  for (const child of childrenOf(block)) detach(child);
  append(block, createElement(current.document, 'br'));
}

function deleteBetween(host: Element, start: Point, end: Point): Point {
  if (isSame(start, end)) return start;
  const [first, last] = [blockOf(host, start.node), blockOf(host, end.node)];
  const caret = rangeBetween(start, start);
  rangeBetween(start, end).deleteContents();
  if (!contains(first, last) && !contains(last, first)) {
    const filler = leavesOf(first).at(-1);
    if (htmlName(filler) === 'br') detach(filler!);
    if (leavesOf(last).some((leaf) => htmlName(leaf) !== 'br'))
      for (const child of childrenOf(last)) append(first, child);
    let emptied: Node = last;
    while (emptied[PARENT] !== host && emptied[PARENT]!.childNodes.length === 1) emptied = emptied[PARENT]!;
    detach(emptied);
  }
  keepOpen(first);
  return caret[SPAN].start;
}

function textAt(point: Point): { node: Text; offset: number } {
  if (isText(point.node)) return point as { node: Text; offset: number };
  const next = point.node.childNodes.item(point.offset);
  const previous = next ? next.previousSibling : point.node.lastChild;
  if (previous && isText(previous)) return { node: previous, offset: previous[DATA].length };
  if (next && isText(next)) return { node: next, offset: 0 };
  return { node: preInsert(current.document[CREATE_TEXT](''), point.node, next), offset: 0 };
}

/** Where spaces collapse, those that would not show become no-break spaces. */
function keepSpaces(node: Text): void {
  if (computedValue(elementOf(node), 'white-space-collapse') !== 'collapse') return;
  const data = node[DATA].replace(/(?<=\S)\xa0(?=\S)/g, ' ').replace(/^ | $| (?= )/g, '\xa0');
  if (data !== node[DATA] && !node[DATA].includes('\n')) replaceData(node, 0, Infinity, data);
}

function typeAt(host: Element, point: Point, text: string): Point {
  const only = leavesOf(blockOf(host, point.node));
  const { node, offset } = textAt(point);
  replaceData(node, offset, 0, text);
  keepSpaces(node);
  if (only.length === 1 && htmlName(only[0]) === 'br') detach(only[0]);
  return { node, offset: offset + text.length };
}

function breakLine(host: Element, point: Point): Point {
  const lineBreak = createElement(current.document, 'br');
  rangeBetween(point, point).insertNode(lineBreak);
  const isLast = leavesOf(blockOf(host, lineBreak[PARENT]!)).at(-1) === lineBreak;
  const before = preceding(lineBreak, host);
  if (isLast) lineBreak.after(createElement(current.document, 'br'));
  if (before && isText(before) && before[DATA] === '') detach(before);
  return pointAfter(lineBreak);
}

function splitBlock(host: Element, point: Point): Point {
  const block = blockOf(host, point.node);
  const isHeading = /^h[1-6]$/.test(htmlName(block));
  const rest = rangeBetween(point, { node: block, offset: lengthOf(block) }).extractContents();
  const isNew = block === host || (isHeading && rest.textContent === '');
  const next = isNew ? createElement(current.document, 'div') : clone(block, current.document, false);
  next.removeAttribute('id');
  append(next, rest);
  keepOpen(block);
  if (block === host) append(host, next);
  else block.after(next);
  keepOpen(next);
  return edgeOf(next, false);
}

function spanIn(host: Element): { start: Point; end: Point } {
  const span = selectedRange()?.[SPAN];
  if (span && contains(host, span.start.node) && contains(host, span.end.node))
    return { start: span.start, end: span.end };
  return { start: edgeOf(host, false), end: edgeOf(host, false) };
}

function edit(
  host: Element,
  inputType: string,
  data: string | null,
  insert?: (caret: Point) => Point,
  span = spanIn(host),
): void {
  const init = { bubbles: true, composed: true, inputType, data };
  const announcement = new InputEvent('beforeinput', { ...init, cancelable: true });
  Reflect.set(announcement, TARGET_RANGES, [new StaticRange(rangeBetween(span.start, span.end) as never)]);
  // A listener may change the content, so the span has to follow mutations.
  const live = rangeBetween(span.start, span.end)[SPAN];
  if (!fire(host, announcement) || (!insert && isSame(live.start, live.end))) return;
  const caret = deleteBetween(host, live.start, live.end);
  collapseTo(insert ? insert(caret) : caret);
  fire(host, new InputEvent('input', init));
}

export function insertText(host: Element, text: string, inputType: string): void {
  if (text === '') return edit(host, inputType, null);
  edit(host, inputType, text, (caret) =>
    text.split(/\r?\n/).reduce((at, line, index) => {
      const start = index === 0 ? at : splitBlock(host, at);
      return line === '' ? start : typeAt(host, start, line);
    }, caret),
  );
}

/** What Enter does. */
export function insertBreak(host: Element, soft: boolean): void {
  if (soft || editableState(host) === 'plaintext-only')
    edit(host, 'insertLineBreak', null, (caret) => breakLine(host, caret));
  else edit(host, 'insertParagraph', null, (caret) => splitBlock(host, caret));
}

export function selectContents(host: Element): void {
  selectBetween(edgeOf(host, false), edgeOf(host, true));
}

/** The engine does not say which letter is under the pointer, so a click puts the caret at the end of the block. */
export function clickIn(host: Element, target: Element, clicks: number): void {
  const block = blockOf(host, target);
  selectBetween(edgeOf(block, clicks < 2), edgeOf(block, true));
}

function destination(host: Element, from: Point, key: string, far: boolean): Point | undefined {
  const block = blockOf(host, from.node);
  if (key === 'ArrowLeft' || key === 'ArrowRight') return stepFrom(host, from, key === 'ArrowRight', far);
  if (key === 'Home' || key === 'End') return edgeOf(far ? host : block, key === 'End');
  if (key !== 'ArrowUp' && key !== 'ArrowDown') return undefined;
  const edge = edgeOf(block, key === 'ArrowDown');
  return childToward(host, block) ? stepFrom(host, edge, key === 'ArrowDown', false) : edge;
}

/** For each granularity of `Selection.modify`, the keys that move back and forth by it, and whether with Control. */
const MOVES: Record<string, [back: string, forth: string, far: boolean] | undefined> = {
  character: ['ArrowLeft', 'ArrowRight', false],
  word: ['ArrowLeft', 'ArrowRight', true],
  line: ['ArrowUp', 'ArrowDown', false],
  paragraph: ['ArrowUp', 'ArrowDown', false],
  lineboundary: ['Home', 'End', false],
  paragraphboundary: ['Home', 'End', false],
  documentboundary: ['Home', 'End', true],
};

/** https://w3c.github.io/selection-api/#dom-selection-modify. A line is taken to be a whole block. */
export function modify(alter = '', direction = '', granularity = ''): void {
  const [how, way, unit] = [alter, direction, granularity].map((word) => `${word}`.toLowerCase());
  const [focus, span, move] = [focusPoint(), selectedRange()?.[SPAN], MOVES[unit]];
  const host = focus && (editingHost(focus.node) ?? current.document.body);
  if (!host || !span || !move || !contains(host, focus.node) || (how !== 'move' && how !== 'extend')) return;
  const isRightToLeft = computedValue(blockOf(host, focus.node), 'direction') === 'rtl';
  const forwards = { forward: true, backward: false, right: !isRightToLeft, left: isRightToLeft }[way];
  if (forwards === undefined) return;
  if (how === 'move' && unit === 'character' && !isSame(span.start, span.end))
    return collapseTo(forwards ? span.end : span.start);
  const to = destination(host, focus, forwards ? move[1] : move[0], move[2])!;
  selectBetween(how === 'extend' ? anchorPoint()! : to, to);
}

export function editWithKey(
  host: Element,
  key: string,
  { ctrlKey, metaKey, shiftKey }: Omit<Modifiers, 'altKey'>,
): void {
  const { start, end } = spanIn(host);
  const [far, isCaret] = [ctrlKey || metaKey, isSame(start, end)];
  if (key === 'Backspace' || key === 'Delete') {
    const forwards = key === 'Delete';
    const other = isCaret ? stepFrom(host, start, forwards, far) : forwards ? end : start;
    const inputType = `delete${far ? 'Word' : 'Content'}${forwards ? 'Forward' : 'Backward'}`;
    return edit(host, inputType, null, undefined, forwards ? { start, end: other } : { start: other, end });
  }
  if (!isCaret && !shiftKey && (key === 'ArrowLeft' || key === 'ArrowRight'))
    return collapseTo(key === 'ArrowLeft' ? start : end);
  const focus = focusPoint();
  const to = destination(host, focus && contains(host, focus.node) ? focus : start, key, far);
  if (to) selectBetween(shiftKey ? (anchorPoint() ?? to) : to, to);
}
