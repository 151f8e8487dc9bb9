/** Scrolling, with smooth scrolls and momentum on the virtual clock. The engine is only ever told positions. */

import { current } from '../dom/current';
import type { Element } from '../dom/element';
import { Event, fire } from '../dom/event-target';
import { flatAncestry } from '../dom/flat-tree';
import type { Node } from '../dom/node';
import { toDictionary, toEnum } from '../idl/convert';
import { words } from '../idl/interface';
import { clock } from '../loop/tasks';
import { NONE, native } from '../native';
import { computedValue, propertyValue } from './computed';
import { boundingRect, clientRects, DOMRect, handleOf, metricsOf } from './geometry';
import { invalidate } from './mirror';

type Behavior = 'auto' | 'instant' | 'smooth';
type Alignment = 'start' | 'center' | 'end' | 'nearest';
type ScrollOptions = { left?: number; top?: number; behavior?: Behavior };
export type ScrollArguments = [ScrollOptions?] | [number, number];
export type IntoViewOptions = { block?: Alignment; inline?: Alignment; behavior?: Behavior };
export type Vector = { x: number; y: number };

interface ScrollState extends Vector {
  /** Below 0 where the content starts at the right or the bottom. */
  min: Vector;
  max: Vector;
  /** The axes that a person can move. Scripts can also move a box with `overflow: hidden`. */
  wheel: { x: boolean; y: boolean };
}

interface Motion {
  from: Vector;
  distance: Vector;
  startedAt: number;
  durationMs: number;
  /** The share of the distance that is covered after a share of the time. */
  ease: (time: number) => number;
}

const SMOOTH_MS = 300;
/** A fling loses speed exponentially with this time constant, and is over after six of them. */
const FLING_DECAY_MS = 325;
const FLING_DECAYS = 6;

const motions = new Map<Node, Motion>();
const scrolled = new Set<Node>();

const toBehavior = (given: unknown = 'auto'): Behavior => toEnum(given, ['auto', 'instant', 'smooth']);
const toAlignment = (given: unknown): Alignment => toEnum(given, ['start', 'center', 'end', 'nearest']);

export function scrollStateOf(node: Node): ScrollState {
  const handle = handleOf(node);
  const [x, y, maxX, maxY, wheelX, wheelY, minX = 0, minY = 0] =
    handle === NONE ? [0, 0, 0, 0, 0, 0] : native.scrollState(handle);
  return { x, y, min: { x: minX, y: minY }, max: { x: maxX, y: maxY }, wheel: { x: wheelX > 0, y: wheelY > 0 } };
}

function clamp(to: Vector, { min, max }: ScrollState): Vector {
  const limit = (value: number, least: number, most: number): number =>
    Math.round(Math.min(Math.max(value || 0, least), most)) + 0;
  return { x: limit(to.x, min.x, max.x), y: limit(to.y, min.y, max.y) };
}

function jump(node: Node, to: Vector): void {
  const state = scrollStateOf(node);
  const { x, y } = clamp(to, state);
  if (x === state.x && y === state.y) return;
  native.scrollTo(handleOf(node), x, y);
  invalidate();
  scrolled.add(node);
}

function scrollTo(node: Node, to: Vector, behavior: Behavior = 'auto'): void {
  motions.delete(node);
  const smooth = behavior === 'auto' ? propertyValue(node as Element, 'scroll-behavior') : behavior;
  if (smooth !== 'smooth') return jump(node, to);
  const from = scrollStateOf(node);
  const end = clamp(to, from);
  const distance = { x: end.x - from.x, y: end.y - from.y };
  motions.set(node, { from, distance, startedAt: clock.now, durationMs: SMOOTH_MS, ease: (t) => t * t * (3 - 2 * t) });
}

/** `scrollTo` and `scrollBy`, in both of their forms. */
export function scrollByOptions(node: Node, given: ScrollArguments, relative: boolean): void {
  const options =
    given.length >= 2 ? { left: Number(given[0]), top: Number(given[1]) } : toDictionary(given[0] as ScrollOptions);
  const behavior = toBehavior((options as ScrollOptions).behavior);
  const state = scrollStateOf(node);
  const axis = (value: number | undefined, now: number): number =>
    value === undefined ? now : (Number.isFinite(+value) ? +value : 0) + (relative ? now : 0);
  scrollTo(node, { x: axis(options.left, state.x), y: axis(options.top, state.y) }, behavior);
}

/** The nearest box around `start` that a person could move by `delta`, and the part of `delta` that it takes. */
function scrollerFor(start: Element, delta: Vector): [Element, ScrollState, Vector] | undefined {
  for (const element of flatAncestry(start)) {
    const state = scrollStateOf(element);
    const taken = { x: state.wheel.x ? delta.x : 0, y: state.wheel.y ? delta.y : 0 };
    const end = clamp({ x: state.x + taken.x, y: state.y + taken.y }, state);
    if (end.x !== state.x || end.y !== state.y) return [element, state, taken];
  }
  return undefined;
}

export function scrollFrom(start: Element, delta: Vector): void {
  const [element, from, taken] = scrollerFor(start, delta) ?? [];
  if (element && from && taken) scrollTo(element, { x: from.x + taken.x, y: from.y + taken.y }, 'instant');
}

/** Lets go of the content at a velocity in pixels a second. It coasts for 0.325 s' worth of that velocity. */
export function fling(start: Element, velocity: Vector): void {
  const seconds = FLING_DECAY_MS / 1000;
  const [element, from, distance] = scrollerFor(start, { x: velocity.x * seconds, y: velocity.y * seconds }) ?? [];
  if (!element || !from || !distance) return;
  const ease = (time: number): number => Math.expm1(-FLING_DECAYS * time) / Math.expm1(-FLING_DECAYS);
  motions.set(element, { from, distance, startedAt: clock.now, durationMs: FLING_DECAY_MS * FLING_DECAYS, ease });
}

export function isScrolling(): boolean {
  return motions.size > 0 || scrolled.size > 0;
}

export function stepScrolling(): void {
  if (motions.size === 0) return;
  for (const [node, { from, distance, startedAt, durationMs, ease }] of motions) {
    const time = Math.min((clock.now - startedAt) / durationMs, 1);
    jump(node, { x: from.x + distance.x * ease(time), y: from.y + distance.y * ease(time) });
    if (time < 1 && node.isConnected) continue;
    motions.delete(node);
    scrolled.add(node);
  }
}

export function deliverScrollEvents(): void {
  if (scrolled.size === 0) return;
  const nodes = [...scrolled];
  scrolled.clear();
  for (const node of nodes) {
    const bubbles = node === current.document.documentElement;
    const target = bubbles ? current.document : node;
    fire(target, new Event('scroll', { bubbles }));
    if (!motions.has(node)) fire(target, new Event('scrollend', { bubbles }));
  }
}

/** The part of a scroller in which its content shows. */
export function scrollportOf(element: Element): DOMRect {
  const [left, top, width, height] = metricsOf(element).client;
  if (element === current.document.documentElement) return new DOMRect(0, 0, width, height);
  const { x, y } = boundingRect(element);
  return new DOMRect(x + left, y + top, width, height);
}

/** How far to scroll so that the span from `start` to `end` is aligned in a port from `low` to `high`. */
function shift(start: number, end: number, low: number, high: number, alignment: Alignment): number {
  const [toStart, toEnd] = [start - low, end - high];
  if (alignment !== 'nearest') return { start: toStart, end: toEnd, center: (toStart + toEnd) / 2 }[alignment];
  if (toStart * toEnd <= 0) return 0;
  return Math.abs(toStart) < Math.abs(toEnd) ? toStart : toEnd;
}

/** Moves a box's edges inwards, or with a sign of -1 outwards, by the four sides of a property. */
function inset(box: DOMRect, element: Element, property: string, sign: number): DOMRect {
  const [first = 0, second = first, third = first, fourth = second] = words(propertyValue(element, property)).map(
    parseFloat,
  );
  const length = (side: string, index: number): number =>
    sign * (parseFloat(propertyValue(element, `${property}-${side}`)) || [first, second, third, fourth][index] || 0);
  const [top, right, bottom, left] = ['top', 'right', 'bottom', 'left'].map(length);
  return new DOMRect(box.x + left, box.y + top, box.width - left - right, box.height - top - bottom);
}

/** The horizontal and the vertical alignment, in which `start` is the left or the top, for an element's writing mode. */
function physical(element: Element, inline: Alignment, block: Alignment): [Alignment, Alignment] {
  const mode = computedValue(element, 'writing-mode');
  const flipped = (alignment: Alignment, flips: boolean): Alignment =>
    flips && alignment === 'start' ? 'end' : flips && alignment === 'end' ? 'start' : alignment;
  const alongLine = flipped(inline, (computedValue(element, 'direction') === 'rtl') !== (mode === 'sideways-lr'));
  return /^(vertical|sideways)/.test(mode) ? [flipped(block, mode.endsWith('rl')), alongLine] : [alongLine, block];
}

export function scrollIntoView(
  element: Element,
  { block = 'start', inline = 'nearest', behavior }: IntoViewOptions,
): void {
  const [alongLine, alongBlock, how] = [toAlignment(inline), toAlignment(block), toBehavior(behavior)];
  if (clientRects(element).length === 0) return;
  const [across, down] = physical(element, alongLine, alongBlock);
  const box = inset(boundingRect(element), element, 'scroll-margin', -1);
  const [, ...around] = flatAncestry(element);
  for (const scroller of around.length > 0 ? around : [element]) {
    const state = scrollStateOf(scroller);
    if (state.max.x === state.min.x && state.max.y === state.min.y) continue;
    const port = inset(scrollportOf(scroller), scroller, 'scroll-padding', 1);
    const x = state.x + shift(box.left, box.right, port.left, port.right, across);
    const to = clamp({ x, y: state.y + shift(box.top, box.bottom, port.top, port.bottom, down) }, state);
    if (to.x !== state.x || to.y !== state.y) scrollTo(scroller, to, how);
    box.x -= to.x - state.x;
    box.y -= to.y - state.y;
  }
}
