/** Everything that would differ from run to run: the date, the high-resolution time and random numbers. In a window they do. */

import { clock } from '../loop/tasks';
import { native } from '../native';
import { tab } from './tab';

/** `epochMs` is the date when the page's clock reads 0. */
export const calendar = { epochMs: (native.desktop?.startedUnixMs ?? Date.UTC(2025, 0, 1, 12)) + tab.arrival.elapsed };

/** In a window time also passes inside a task. */
export const elapsed = native.desktop?.elapsedMs ?? ((): number => clock.now);
const now = (): number => Math.floor(calendar.epochMs + elapsed());

/** What the arguments of `new Date` mean. A time zone other than UTC replaces it. */
export const dateArguments = { interpret: (args: unknown[]): unknown[] => args };

export const VirtualDate: DateConstructor = new Proxy(Date, {
  construct: (Real, args, target) =>
    Reflect.construct(Real, args.length > 0 ? dateArguments.interpret(args) : [now()], target),
  apply: (Real) => new Real(now()).toString(),
});

/** Tommy Ettinger's Mulberry32 generator. */
function random(): number {
  const state = (tab.randomState = (tab.randomState + 0x6d2b79f5) | 0);
  let mixed = Math.imul(state ^ (state >>> 15), state | 1);
  mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
  return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
}

export const randomBelow = (limit: number): number => Math.floor(random() * limit);

export function randomUUID(): string {
  const digit = (kind: string): string => (kind === 'x' ? randomBelow(16) : 8 + randomBelow(4)).toString(16);
  return 'xxxxxxxx-xxxx-4xxx-yxxx-xxxxxxxxxxxx'.replace(/[xy]/g, digit);
}

export function makeRepeatable(): void {
  Date.now = now;
  Date.prototype.constructor = VirtualDate;
  Math.random = random;
}
