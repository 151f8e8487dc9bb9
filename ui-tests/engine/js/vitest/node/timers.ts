/** Node's timers on the virtual clock. Tests in jsdom get these, and not a browser's. */

import { cancelTask, queueTask } from '../../loop/tasks';
import { reportUnhandled } from '../unhandled';

type Callback = (...args: unknown[]) => unknown;

const MAX_DELAY_MS = 2 ** 31 - 1;
const ticks: (() => unknown)[] = [];
const timers = new Map<number, Timeout>();
let lastId = 0;

function guarded(run: () => unknown): void {
  try {
    run();
  } catch (error) {
    reportUnhandled(error, 'uncaughtException');
  }
}

/** Runs what `process.nextTick` has queued. Returns whether there was anything. */
export function runTicks(): boolean {
  const had = ticks.length > 0;
  while (ticks.length > 0) guarded(ticks.shift()!);
  return had;
}

/** As from inside a promise job in Node, which is where tests run: after all promise jobs, before any timer. */
export function nextTick(callback: Callback, ...args: unknown[]): void {
  ticks.push(() => callback(...args));
}

class Timeout {
  #id = ++lastId;
  #task = 0;
  #run: () => unknown;
  #delay: number;
  #repeats: boolean;
  #referenced = true;

  constructor(callback: Callback, args: unknown[], delay: number, repeats: boolean) {
    if (typeof callback !== 'function') throw new TypeError('The "callback" argument must be of type function');
    this.#run = () => callback.apply(this, args);
    this.#delay = delay;
    this.#repeats = repeats;
    this.refresh();
  }

  refresh(): this {
    cancelTask(this.#task);
    timers.set(this.#id, this);
    this.#task = queueTask(() => {
      if (this.#repeats) this.refresh();
      else timers.delete(this.#id);
      guarded(this.#run);
      runTicks();
    }, this.#delay);
    return this;
  }

  close(): this {
    cancelTask(this.#task);
    timers.delete(this.#id);
    return this;
  }

  ref(): this {
    this.#referenced = true;
    return this;
  }

  unref(): this {
    this.#referenced = false;
    return this;
  }

  hasRef(): boolean {
    return this.#referenced;
  }

  [Symbol.toPrimitive](): number {
    return this.#id;
  }
}

const delayOf = (delay: unknown): number =>
  Number(delay) >= 1 && Number(delay) <= MAX_DELAY_MS ? Math.trunc(Number(delay)) : 1;
const clear = (timer: unknown): void => void timers.get(Number(timer))?.close();

export const nodeTimers = {
  setTimeout: (callback: Callback, delay?: unknown, ...args: unknown[]): Timeout =>
    new Timeout(callback, args, delayOf(delay), false),
  setInterval: (callback: Callback, delay?: unknown, ...args: unknown[]): Timeout =>
    new Timeout(callback, args, delayOf(delay), true),
  setImmediate: (callback: Callback, ...args: unknown[]): Timeout => new Timeout(callback, args, 0, false),
  clearTimeout: (timer: unknown): void => clear(timer),
  clearInterval: (timer: unknown): void => clear(timer),
  clearImmediate: (timer: unknown): void => clear(timer),
};

/** Waits on the virtual clock, whatever fake timers do. */
export function wait<T = void>(ms: unknown, value?: T): Promise<T> {
  return new Promise((resolve) => queueTask(() => resolve(value as T), delayOf(ms)));
}
