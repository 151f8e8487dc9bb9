/** `ResizeObserver` and `IntersectionObserver`. */

import { computedValue } from '../css/declaration';
import { current } from '../dom/current';
import type { Element } from '../dom/element';
import { elementAncestry, isElement, type Node } from '../dom/node';
import { invoke } from '../loop/callbacks';
import { clock } from '../loop/tasks';
import { layoutState } from './flush';
import { boundingRect, clientRects, DOMRect, metricsOf, rectFromEdges } from './geometry';
import { scrollportOf } from './scroll';

abstract class Observer<Entry> {
  _callback: (entries: Entry[], observer: this) => void;
  /** Each target, with a summary of what was last reported for it. */
  _targets = new Map<Element, string | undefined>();
  _active: Set<Observer<Entry>>;
  _generation = -1;

  constructor(callback: (entries: Entry[], observer: unknown) => void, active: Set<Observer<Entry>>) {
    this._callback = callback;
    this._active = active;
  }

  /** The present entry for a target, and a summary that changes when it has to be reported again. */
  abstract _measure(target: Element): [string, Entry];

  observe(target: Element): void {
    if (!target?._attributes) throw new TypeError('observe needs an Element');
    if (!this._targets.has(target)) this._targets.set(target, undefined);
    this._active.add(this);
    layoutState.dirty = true;
  }
  unobserve(target: Element): void {
    this._targets.delete(target);
    if (this._targets.size === 0) this._active.delete(this);
  }
  disconnect(): void {
    this._targets.clear();
    this._active.delete(this);
  }

  _deliver(): void {
    if (this._generation === layoutState.generation) return;
    this._generation = layoutState.generation;
    const entries: Entry[] = [];
    for (const [target, last] of this._targets) {
      const [summary, entry] = this._measure(target);
      if (summary !== last) entries.push(entry);
      this._targets.set(target, summary);
    }
    if (entries.length > 0) invoke(() => this._callback(entries, this));
  }
}

type Size = [{ inlineSize: number; blockSize: number }];
type ResizeEntry = { target: Element; contentRect: DOMRect; contentBoxSize: Size; borderBoxSize: Size };
const resizeObservers = new Set<Observer<ResizeEntry>>();

export class ResizeObserver extends Observer<ResizeEntry> {
  _byBorderBox = new WeakSet<Element>();

  constructor(callback: (entries: ResizeEntry[]) => void) {
    super(callback, resizeObservers);
  }
  override observe(target: Element, options?: { box?: string }): void {
    super.observe(target);
    if (options?.box === 'border-box') this._byBorderBox.add(target);
  }
  _measure(target: Element): [string, ResizeEntry] {
    const { content, offset } = metricsOf(target);
    const size = (box: number[]): Size => [{ inlineSize: box[2], blockSize: box[3] }];
    const entry = {
      target,
      contentRect: new DOMRect(...content),
      contentBoxSize: size(content),
      borderBoxSize: size(offset),
    };
    return [String((this._byBorderBox.has(target) ? offset : content).slice(2)), entry];
  }
}

export class IntersectionObserverEntry {
  declare target: Element;
  declare boundingClientRect: DOMRect;
  declare rootBounds: DOMRect;
  declare _overlap: DOMRect | null;
  time = clock.now;

  get isIntersecting(): boolean {
    return this._overlap !== null;
  }
  get intersectionRect(): DOMRect {
    return this._overlap ?? new DOMRect();
  }
  get intersectionRatio(): number {
    const area = ({ width, height }: DOMRect): number => width * height;
    const whole = area(this.boundingClientRect);
    return whole > 0 ? area(this.intersectionRect) / whole : Number(this.isIntersecting);
  }
}

const intersectionObservers = new Set<Observer<IntersectionObserverEntry>>();

function overlap(a: DOMRect | null, b: DOMRect): DOMRect | null {
  const { min, max } = Math;
  const rect =
    a && rectFromEdges(max(a.left, b.left), max(a.top, b.top), min(a.right, b.right), min(a.bottom, b.bottom));
  return rect && rect.width >= 0 && rect.height >= 0 ? rect : null;
}

function withMargin(rect: DOMRect, margin: string): DOMRect {
  const [top, right = top, bottom = top, left = right] = margin.trim().split(/\s+/);
  const length = (text: string, whole: number): number =>
    (parseFloat(text) || 0) * (text.endsWith('%') ? whole / 100 : 1);
  const [across, down] = [(text: string) => length(text, rect.width), (text: string) => length(text, rect.height)];
  return rectFromEdges(
    rect.left - across(left),
    rect.top - down(top),
    rect.right + across(right),
    rect.bottom + down(bottom),
  );
}

export class IntersectionObserver extends Observer<IntersectionObserverEntry> {
  root: Node | null;
  rootMargin: string;
  thresholds: number[];

  constructor(
    callback: (entries: IntersectionObserverEntry[]) => void,
    options: { root?: Node | null; rootMargin?: string; threshold?: number | number[] } = {},
  ) {
    super(callback, intersectionObservers);
    this.root = options.root ?? null;
    this.rootMargin = options.rootMargin ?? '0px';
    this.thresholds = [options.threshold ?? 0].flat().sort((a, b) => a - b);
  }
  takeRecords(): IntersectionObserverEntry[] {
    return [];
  }
  _measure(target: Element): [string, IntersectionObserverEntry] {
    const root = this.root && isElement(this.root) ? this.root : current.document.documentElement;
    const [boundingClientRect, rootBounds] = [boundingRect(target), withMargin(scrollportOf(root), this.rootMargin)];
    let seen = root.contains(target) && clientRects(target).length > 0 ? overlap(boundingClientRect, rootBounds) : null;
    for (const ancestor of elementAncestry(target.parentElement)) {
      if (ancestor === root || ancestor.localName === 'body' || !seen) break;
      if (computedValue(ancestor, 'overflow-y') !== 'visible') seen = overlap(seen, scrollportOf(ancestor));
    }
    const entry = Object.assign(new IntersectionObserverEntry(), {
      target,
      boundingClientRect,
      rootBounds,
      _overlap: seen,
    });
    const passed = seen ? this.thresholds.filter((threshold) => entry.intersectionRatio >= threshold).length : 0;
    if (passed === 0) Object.defineProperty(entry, 'isIntersecting', { value: false });
    return [String(passed), entry];
  }
}

export function deliverResizes(): void {
  if (resizeObservers.size > 0) for (const observer of [...resizeObservers]) observer._deliver();
}

export function deliverIntersections(): void {
  if (intersectionObservers.size > 0) for (const observer of [...intersectionObservers]) observer._deliver();
}
