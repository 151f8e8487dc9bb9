/** Everything that would differ from run to run: the date, the high-resolution time and random numbers. In a window they do. */

import { clock } from '../loop/tasks';
import { native } from '../native';

/** The date when the clock reads 0. */
const EPOCH = native.desktop?.startedUnixMs ?? Date.UTC(2025, 0, 1, 12);
const SEED = native.desktop ? Math.random() * 2 ** 32 : 0x2545f491;

/** In a window time also passes inside a task. */
const elapsed = native.desktop?.elapsedMs ?? ((): number => clock.now);
const now = (): number => EPOCH + Math.floor(elapsed());

export const VirtualDate: DateConstructor = new Proxy(Date, {
  construct: (Real, args, target) => Reflect.construct(Real, args.length > 0 ? args : [now()], target),
  apply: (Real) => new Real(now()).toString(),
});
Date.now = now;
Date.prototype.constructor = VirtualDate;

/** User timing is accepted and not kept: no time passes between two marks of one task. */
export const performance = {
  timeOrigin: EPOCH,
  now: (): number => elapsed(),
  mark: (name: string): object => ({ name, entryType: 'mark', startTime: clock.now, duration: 0 }),
  measure: (name: string): object => ({ name, entryType: 'measure', startTime: clock.now, duration: 0 }),
  clearMarks(): void {},
  clearMeasures(): void {},
  getEntriesByName: (): object[] => [],
  getEntriesByType: (): object[] => [],
};

let state = SEED;

/** Tommy Ettinger's Mulberry32 generator. */
Math.random = (): number => {
  state = (state + 0x6d2b79f5) | 0;
  let mixed = Math.imul(state ^ (state >>> 15), state | 1);
  mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
  return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
};

const randomBelow = (limit: number): number => Math.floor(Math.random() * limit);

/** Seeded like `Math.random`, so of no use for secrets. */
export const crypto = {
  getRandomValues<T extends ArrayBufferView>(view: T): T {
    const bytes = new Uint8Array(view.buffer, view.byteOffset, view.byteLength);
    bytes.forEach((_, index) => (bytes[index] = randomBelow(256)));
    return view;
  },
  randomUUID: (): string =>
    'xxxxxxxx-xxxx-4xxx-yxxx-xxxxxxxxxxxx'.replace(/[xy]/g, (kind) =>
      (kind === 'x' ? randomBelow(16) : 8 + randomBelow(4)).toString(16),
    ),
};
