/** `ResizeObserver` and `IntersectionObserver`. */

import { current } from '../dom/current';
import { type Element, toElement } from '../dom/element';
import { flatAncestry } from '../dom/flat-tree';
import type { Node } from '../dom/node';
import { isElement } from '../dom/tree';
import { fail, toCallback, toDictionary, toDouble } from '../idl/convert';
import {
  allocate,
  defineAttribute,
  defineInterfaces,
  illegalConstructor,
  type Interface,
  words,
} from '../idl/interface';
import { splitOnWhitespace } from '../idl/strings';
import { invoke } from '../loop/callbacks';
import { clock } from '../loop/tasks';
import { computedValue } from './computed';
import { layoutState } from './flush';
import { frameSteps } from './frames';
import { boundingRect, clientRects, metricsOf } from './geometry';
import { invalidate } from './mirror';
import { DOMRect, rectFromEdges } from './rects';
import { scrollportOf } from './scroll';

/** A summary that changes when a target has to be reported again, and the fields of its entry. */
type Measurement = { summary: string; fields: object };

const FIELDS = Symbol('fields');

class Watcher {
  /** Each target, with the summary that was last reported for it. */
  private readonly targets = new Map<Element, string | undefined>();
  private generation = -1;

  constructor(
    private readonly active: Set<Watcher>,
    private readonly entryType: Interface,
    private readonly measure: (target: Element) => Measurement,
    private readonly report: (entries: object[]) => void,
  ) {}

  add(target: Element): void {
    if (!this.targets.has(toElement(target))) this.targets.set(target, undefined);
    this.active.add(this);
    if (!frameSteps.observers.includes(deliverAll)) frameSteps.observers.push(deliverAll);
    invalidate();
  }
  delete(target: Element): void {
    this.targets.delete(target);
    if (this.targets.size === 0) this.active.delete(this);
  }
  clear(): void {
    this.targets.clear();
    this.active.delete(this);
  }
  deliver(): void {
    if (this.generation === layoutState.generation) return;
    this.generation = layoutState.generation;
    const entries: object[] = [];
    for (const [target, last] of this.targets) {
      const { summary, fields } = this.measure(target);
      if (summary !== last) entries.push(Object.assign(allocate(this.entryType), { [FIELDS]: { target, ...fields } }));
      this.targets.set(target, summary);
    }
    if (entries.length > 0) invoke(() => this.report(entries));
  }
}

const resizeWatchers = new Set<Watcher>();
const intersectionWatchers = new Set<Watcher>();

function deliverAll(): void {
  for (const watcher of [...resizeWatchers, ...intersectionWatchers]) watcher.deliver();
}

function defineFields(type: Interface, names: string): void {
  for (const name of words(names)) {
    defineAttribute(type, name, function () {
      return Reflect.get(this, FIELDS)[name];
    });
  }
}

export class ResizeObserverEntry {
  constructor() {
    illegalConstructor();
  }
}
defineFields(ResizeObserverEntry, 'target contentRect contentBoxSize borderBoxSize devicePixelContentBoxSize');

function measureSize(target: Element, byBorderBox: boolean): Measurement {
  const { content, offset } = metricsOf(target);
  const size = (box: number[], scale = 1): object[] => [{ inlineSize: box[2] * scale, blockSize: box[3] * scale }];
  const fields = {
    contentRect: new DOMRect(...content),
    contentBoxSize: size(content),
    borderBoxSize: size(offset),
    devicePixelContentBoxSize: size(content, current.viewport.scale),
  };
  return { summary: String((byBorderBox ? offset : content).slice(2)), fields };
}

export class ResizeObserver {
  readonly #byBorderBox = new WeakSet<Element>();
  readonly #watcher: Watcher;

  constructor(callback: (entries: object[], observer: ResizeObserver) => void) {
    toCallback(callback);
    const measure = (target: Element): Measurement => measureSize(target, this.#byBorderBox.has(target));
    this.#watcher = new Watcher(resizeWatchers, ResizeObserverEntry, measure, (entries) =>
      callback.call(this, entries, this),
    );
  }
  observe(target: Element, options: { box?: string } = {}): void {
    this.#watcher.add(target);
    this.#byBorderBox[toDictionary(options).box === 'border-box' ? 'add' : 'delete'](target);
  }
  unobserve(target: Element): void {
    this.#watcher.delete(target);
  }
  disconnect(): void {
    this.#watcher.clear();
  }
}

export class IntersectionObserverEntry {
  constructor() {
    illegalConstructor();
  }
}
defineFields(
  IntersectionObserverEntry,
  'target time rootBounds boundingClientRect intersectionRect isIntersecting intersectionRatio',
);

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

function measureOverlap(target: Element, { root: given, rootMargin, thresholds }: IntersectionObserver): Measurement {
  const root = given && isElement(given) ? given : current.document.documentElement;
  const [boundingClientRect, rootBounds] = [boundingRect(target), withMargin(scrollportOf(root), rootMargin)];
  const around = flatAncestry(target);
  let seen = around.includes(root) && clientRects(target).length > 0 ? overlap(boundingClientRect, rootBounds) : null;
  for (const ancestor of around.slice(1)) {
    if (ancestor === root || ancestor.localName === 'body' || !seen) break;
    if (computedValue(ancestor, 'overflow-y') !== 'visible') seen = overlap(seen, scrollportOf(ancestor));
  }
  const intersectionRect = seen ?? new DOMRect();
  const whole = boundingClientRect.width * boundingClientRect.height;
  const intersectionRatio =
    whole > 0 ? (intersectionRect.width * intersectionRect.height) / whole : Number(seen !== null);
  const passed = seen ? thresholds.filter((threshold) => intersectionRatio >= threshold).length : 0;
  const fields = {
    time: clock.now,
    rootBounds,
    boundingClientRect,
    intersectionRect,
    intersectionRatio,
    isIntersecting: passed > 0,
  };
  return { summary: String(passed), fields };
}

function toMargin(given: unknown): string {
  const sides = splitOnWhitespace(`${given}`.trim() || '0px');
  if (sides.length > 4 || !sides.every((side) => /^[-+]?[\d.]+(e[-+]?\d+)?(px|%)$/i.test(side))) {
    fail('SyntaxError', `rootMargin must be in pixels or percent, not "${given}"`);
  }
  const [top, right = top, bottom = top, left = right] = sides;
  return [top, right, bottom, left].join(' ');
}

interface IntersectionOptions {
  root?: Node | null;
  rootMargin?: string;
  threshold?: number | number[];
}

export class IntersectionObserver {
  readonly #root: Node | null;
  readonly #rootMargin: string;
  readonly #thresholds: readonly number[];
  readonly #watcher: Watcher;

  constructor(
    callback: (entries: object[], observer: IntersectionObserver) => void,
    options: IntersectionOptions = {},
  ) {
    toCallback(callback);
    const { root = null, rootMargin = '', threshold = 0 } = toDictionary(options);
    const thresholds = [threshold].flat().map(toDouble);
    if (thresholds.some((each) => each < 0 || each > 1)) throw new RangeError('a threshold must be from 0 to 1');
    this.#root = root;
    this.#rootMargin = toMargin(rootMargin);
    this.#thresholds = Object.freeze(thresholds.length > 0 ? thresholds.sort((a, b) => a - b) : [0]);
    const report = (entries: object[]): void => callback.call(this, entries, this);
    this.#watcher = new Watcher(
      intersectionWatchers,
      IntersectionObserverEntry,
      (target) => measureOverlap(target, this),
      report,
    );
  }
  get root(): Node | null {
    return this.#root;
  }
  get rootMargin(): string {
    return this.#rootMargin;
  }
  get thresholds(): readonly number[] {
    return this.#thresholds;
  }
  observe(target: Element): void {
    this.#watcher.add(target);
  }
  unobserve(target: Element): void {
    this.#watcher.delete(target);
  }
  disconnect(): void {
    this.#watcher.clear();
  }
  /** Entries are delivered as soon as they are made, so none is ever waiting. */
  takeRecords(): object[] {
    return [];
  }
}
defineInterfaces(ResizeObserver, ResizeObserverEntry, IntersectionObserver, IntersectionObserverEntry);
