/** Scrolling, with smooth scrolls and momentum on the virtual clock. The engine is only ever told positions. */

import { computedValue } from '../css/declaration';
import { current } from '../dom/current';
import type { Element } from '../dom/element';
import { Event, fire } from '../dom/event-target';
import { elementAncestry, type Node } from '../dom/node';
import { clock } from '../loop/tasks';
import { native } from '../native';
import { flushLayout, layoutState } from './flush';
import { boundingRect, DOMRect, metricsOf } from './geometry';

type Behavior = 'auto' | 'instant' | 'smooth';
type Alignment = 'start' | 'center' | 'end' | 'nearest';
export type ScrollArguments = [{ left?: number; top?: number; behavior?: Behavior }?] | [number, number];
export type IntoViewOptions = { block?: Alignment; inline?: Alignment; behavior?: Behavior };
export type Vector = { x: number; y: number };

interface ScrollState extends Vector {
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

export function scrollStateOf(node: Node): ScrollState {
  if (node.isConnected) flushLayout();
  const [x, y, maxX, maxY, wheelX, wheelY] = node.isConnected ? native.scrollState(node._handle) : [0, 0, 0, 0, 0, 0];
  return { x, y, max: { x: maxX, y: maxY }, wheel: { x: wheelX > 0, y: wheelY > 0 } };
}

function clamp(to: Vector, { max }: ScrollState): Vector {
  const limit = (value: number, most: number): number => Math.round(Math.min(Math.max(value || 0, 0), most));
  return { x: limit(to.x, max.x), y: limit(to.y, max.y) };
}

function jump(node: Node, to: Vector): void {
  const state = scrollStateOf(node);
  const { x, y } = clamp(to, state);
  if (x === state.x && y === state.y) return;
  native.scrollTo(node._handle, x, y);
  layoutState.dirty = true;
  scrolled.add(node);
}

function scrollTo(node: Node, to: Vector, behavior: Behavior = 'auto'): void {
  motions.delete(node);
  const smooth = behavior === 'auto' ? computedValue(node as Element, 'scroll-behavior') : behavior;
  if (smooth !== 'smooth') return jump(node, to);
  const from = scrollStateOf(node);
  const end = clamp(to, from);
  const distance = { x: end.x - from.x, y: end.y - from.y };
  motions.set(node, { from, distance, startedAt: clock.now, durationMs: SMOOTH_MS, ease: (t) => t * t * (3 - 2 * t) });
}

/** `scrollTo` and `scrollBy`, in both of their forms. */
export function scrollByOptions(node: Node, given: ScrollArguments, relative: boolean): void {
  const options = given.length === 2 ? { left: given[0], top: given[1], behavior: undefined } : (given[0] ?? {});
  const state = scrollStateOf(node);
  const axis = (value: number | undefined, now: number): number =>
    value === undefined ? now : Number(value) + (relative ? now : 0);
  scrollTo(node, { x: axis(options.left, state.x), y: axis(options.top, state.y) }, options.behavior);
}

/** The nearest box around `start` that a person could move by `delta`, and the part of `delta` that it takes. */
function scrollerFor(start: Element, delta: Vector): [Element, ScrollState, Vector] | undefined {
  for (const element of elementAncestry(start)) {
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

export function scrollIntoView(
  element: Element,
  { block = 'start', inline = 'nearest', behavior }: IntoViewOptions,
): void {
  const box = boundingRect(element);
  for (const scroller of elementAncestry(element.parentElement)) {
    const state = scrollStateOf(scroller);
    if (state.max.x === 0 && state.max.y === 0) continue;
    const port = scrollportOf(scroller);
    const x = state.x + shift(box.left, box.right, port.left, port.right, inline);
    const to = clamp({ x, y: state.y + shift(box.top, box.bottom, port.top, port.bottom, block) }, state);
    if (to.x !== state.x || to.y !== state.y) scrollTo(scroller, to, behavior);
    box.x -= to.x - state.x;
    box.y -= to.y - state.y;
  }
}
