/** `performance`, on the virtual clock: https://w3c.github.io/user-timing/ */

import { current } from '../dom/current';
import { EventTarget } from '../dom/event-target';
import { fail, toCallback } from '../idl/convert';
import { defineInterface, INTERNAL, requireInternal, words } from '../idl/interface';
import { queueTask } from '../loop/tasks';
import { calendar, elapsed } from './repeatable';
import { tab } from './tab';

type Mark = string | number | undefined;
type EntryFields = { name: string; entryType: string; startTime: number; duration: number };
type MeasureOptions = { start?: Mark; end?: Mark; duration?: number; detail?: unknown };

export class PerformanceEntry {
  declare readonly name: string;
  declare readonly entryType: string;
  declare readonly startTime: number;

  constructor(key: unknown, fields: EntryFields & Record<string, unknown>) {
    requireInternal(key);
    Object.assign(this, fields);
  }
  toJSON(): object {
    return { ...this };
  }
}
defineInterface(PerformanceEntry);

export class PerformanceMark extends PerformanceEntry {
  constructor(name: unknown, options?: { startTime?: number; detail?: unknown }) {
    const { startTime = elapsed(), detail = null } = options ?? {};
    if (startTime < 0) throw new TypeError('a mark cannot have a negative time');
    super(INTERNAL, { name: `${name}`, entryType: 'mark', startTime, duration: 0, detail });
  }
}
defineInterface(PerformanceMark);

export class PerformanceMeasure extends PerformanceEntry {}
defineInterface(PerformanceMeasure);

export class PerformanceNavigationTiming extends PerformanceEntry {}
defineInterface(PerformanceNavigationTiming);

/** React's development build measures every render, and clears none of it. The oldest are dropped past this. */
const MAX_ENTRIES = 10_000;

/** A page loads in no virtual time, so these are all its start. */
const LOAD_STAGES = words(`connectEnd connectStart domComplete domContentLoadedEventEnd domContentLoadedEventStart
  domInteractive domainLookupEnd domainLookupStart fetchStart loadEventEnd loadEventStart requestStart responseEnd
  responseStart`);
const LEGACY_STAGES = [...LOAD_STAGES, 'domLoading', 'navigationStart'];
const allAt = (time: number, stages: string[]): object => Object.fromEntries(stages.map((stage) => [stage, time]));

const navigation = {
  name: current.href,
  entryType: 'navigation',
  startTime: 0,
  duration: 0,
  type: tab.arrival.type,
  ...allAt(0, LOAD_STAGES),
};
let entries: PerformanceEntry[] = [new PerformanceNavigationTiming(INTERNAL, navigation)];
const observers = new Map<PerformanceObserver, (entry: PerformanceEntry) => void>();

function add<Entry extends PerformanceEntry>(entry: Entry): Entry {
  if (entries.push(entry) > 2 * MAX_ENTRIES) entries.splice(1, MAX_ENTRIES);
  for (const offer of observers.values()) offer(entry);
  return entry;
}

function select(from: PerformanceEntry[], type?: string, name?: string): PerformanceEntry[] {
  return from
    .filter((entry) => (type ?? entry.entryType) === entry.entryType && (name ?? entry.name) === entry.name)
    .sort((a, b) => a.startTime - b.startTime);
}

function clear(type: string, name?: string): void {
  entries = entries.filter((entry) => entry.entryType !== type || (name ?? entry.name) !== entry.name);
}

function timeOf(mark: Mark): number | undefined {
  if (typeof mark !== 'string') return mark;
  const found = entries.findLast((entry) => entry.entryType === 'mark' && entry.name === mark);
  if (!found && !LEGACY_STAGES.includes(mark)) fail('SyntaxError', `the mark '${mark}' does not exist`);
  return found?.startTime ?? 0;
}

export class Performance extends EventTarget {
  constructor(key?: unknown) {
    requireInternal(key);
    super();
  }
  get timeOrigin(): number {
    return calendar.epochMs;
  }
  get timing(): object {
    return allAt(calendar.epochMs, LEGACY_STAGES);
  }
  get navigation(): object {
    return { type: ['navigate', 'reload', 'back_forward'].indexOf(tab.arrival.type), redirectCount: 0 };
  }
  toJSON(): object {
    return { timeOrigin: this.timeOrigin, timing: this.timing, navigation: this.navigation };
  }
  /** There are no entries for resources. */
  clearResourceTimings(): void {}
  setResourceTimingBufferSize(): void {}
  now(): number {
    return elapsed();
  }
  mark(name: string, options?: object): PerformanceMark {
    return add(new PerformanceMark(name, options));
  }
  measure(name: string, startOrOptions?: string | MeasureOptions | null, endMark?: string): PerformanceMeasure {
    const options = typeof startOrOptions === 'string' ? { start: startOrOptions } : (startOrOptions ?? {});
    const { start, end = endMark, duration, detail = null }: MeasureOptions = options;
    const from = timeOf(start);
    const to = timeOf(end) ?? (from === undefined || duration === undefined ? elapsed() : from + duration);
    const startTime = from ?? to - (duration ?? to);
    const fields = { name: `${name}`, entryType: 'measure', startTime, duration: to - startTime, detail };
    return add(new PerformanceMeasure(INTERNAL, fields));
  }
  clearMarks(name?: string): void {
    clear('mark', name);
  }
  clearMeasures(name?: string): void {
    clear('measure', name);
  }
  getEntries(): PerformanceEntry[] {
    return select(entries);
  }
  getEntriesByType(type: string): PerformanceEntry[] {
    return select(entries, type);
  }
  getEntriesByName(name: string, type?: string): PerformanceEntry[] {
    return select(entries, type, name);
  }
}
defineInterface(Performance);

export class PerformanceObserver {
  static readonly supportedEntryTypes = Object.freeze(['mark', 'measure', 'navigation']);

  #callback: (list: object, observer: PerformanceObserver) => void;
  #types: string[] = [];
  #pending: PerformanceEntry[] = [];

  constructor(callback: () => void) {
    this.#callback = toCallback(callback);
  }
  observe({ type, entryTypes, buffered }: { type?: string; entryTypes?: string[]; buffered?: boolean } = {}): void {
    if (!type === !entryTypes) throw new TypeError('observe needs either `type` or `entryTypes`');
    this.#types = type ? [...this.#types, type] : [...entryTypes!];
    observers.set(this, (entry) => this.#offer(entry));
    if (type && buffered) for (const entry of select(entries, type)) this.#offer(entry);
  }
  disconnect(): void {
    observers.delete(this);
    this.#types = [];
    this.#pending = [];
  }
  takeRecords(): PerformanceEntry[] {
    return this.#pending.splice(0);
  }

  #offer(entry: PerformanceEntry): void {
    if (this.#types.includes(entry.entryType) && this.#pending.push(entry) === 1) queueTask(() => this.#deliver());
  }
  #deliver(): void {
    const records = this.takeRecords();
    const list = {
      getEntries: () => select(records),
      getEntriesByType: (type: string) => select(records, type),
      getEntriesByName: (name: string, type?: string) => select(records, type, name),
    };
    if (records.length > 0) this.#callback(list, this);
  }
}
defineInterface(PerformanceObserver);

export const performance = new Performance(INTERNAL);
