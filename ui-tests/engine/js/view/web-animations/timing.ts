/** From an effect's local time to its progress: https://drafts.csswg.org/web-animations-1/#animation-effects */

import { toDictionary, toDouble, toEnum } from '../../idl/convert';
import { native } from '../../native';
import type { Easing } from './natives';

const FILLS = ['none', 'forwards', 'backwards', 'both', 'auto'] as const;
const DIRECTIONS = ['normal', 'reverse', 'alternate', 'alternate-reverse'] as const;

export interface Timing {
  delay: number;
  direction: (typeof DIRECTIONS)[number];
  duration: number | 'auto';
  easing: Easing;
  endDelay: number;
  fill: (typeof FILLS)[number];
  iterationStart: number;
  iterations: number;
}

export interface Moment {
  phase: 'idle' | 'before' | 'active' | 'after';
  /** Both are null while the effect is not in effect. */
  progress: number | null;
  iteration: number | null;
}

export const LINEAR: Easing = { text: 'linear', at: (progress) => progress };

export const DEFAULT_TIMING: Timing = {
  delay: 0,
  direction: 'normal',
  duration: 'auto',
  easing: LINEAR,
  endDelay: 0,
  fill: 'auto',
  iterationStart: 0,
  iterations: 1,
};

/** Times are sums of ticks, which are not exact in binary. Those that are this close are the same. */
export const SLACK_MS = 1e-6;

export function toEasing(value: unknown): Easing {
  const text = `${value}`;
  const easing = text === 'linear' ? LINEAR : native.parseEasing(text.toWellFormed());
  if (!easing) throw new TypeError(`'${text}' is not a valid easing`);
  return easing;
}

function notNegative(name: string, value: number): number {
  if (!(value >= 0)) throw new TypeError(`${name} must not be negative, and is ${value}`);
  return value;
}

function toDuration(value: unknown): Timing['duration'] {
  if (typeof value === 'number') return notNegative('duration', value);
  if (`${value}` !== 'auto') throw new TypeError(`duration must be a number or 'auto', not '${value}'`);
  return 'auto';
}

const CONVERTERS: { [Key in keyof Timing]: (value: unknown) => Timing[Key] } = {
  delay: toDouble,
  direction: (value) => toEnum(value, DIRECTIONS),
  duration: toDuration,
  easing: toEasing,
  endDelay: toDouble,
  fill: (value) => toEnum(value, FILLS),
  iterationStart: (value) => notNegative('iterationStart', toDouble(value)),
  iterations: (value) => notNegative('iterations', Number(value)),
};

/** https://drafts.csswg.org/web-animations-1/#update-the-timing-properties-of-an-animation-effect */
export function updatedTiming(timing: Timing, options: unknown): Timing {
  const given = toDictionary(options as Record<string, unknown>);
  const changes = Object.entries(CONVERTERS).flatMap(([key, convert]) => {
    const value = given[key];
    return value === undefined ? [] : [[key, convert(value)]];
  });
  return { ...timing, ...Object.fromEntries(changes) };
}

export const durationOf = ({ duration }: Timing): number => (duration === 'auto' ? 0 : duration);

export function activeDurationOf(timing: Timing): number {
  return durationOf(timing) === 0 || timing.iterations === 0 ? 0 : durationOf(timing) * timing.iterations;
}

export function endTimeOf(timing: Timing): number {
  return Math.max(timing.delay + activeDurationOf(timing) + timing.endDelay, 0);
}

function phaseAt(timing: Timing, time: number, backwards: boolean): Moment['phase'] {
  const clamped = (boundary: number): number => Math.max(Math.min(boundary, endTimeOf(timing)), 0);
  const [start, end] = [clamped(timing.delay), clamped(timing.delay + activeDurationOf(timing))];
  if (backwards ? time <= start + SLACK_MS : time < start - SLACK_MS) return 'before';
  return (backwards ? time > end + SLACK_MS : time >= end - SLACK_MS) ? 'after' : 'active';
}

function isReversed({ direction }: Timing, iteration: number): boolean {
  if (direction === 'normal' || direction === 'reverse') return direction === 'reverse';
  return iteration !== Infinity && (iteration + Number(direction === 'alternate-reverse')) % 2 === 1;
}

/** https://drafts.csswg.org/web-animations-1/#core-animation-effect-model */
export function momentAt(timing: Timing, time: number | null, backwards: boolean): Moment {
  if (time === null) return { phase: 'idle', progress: null, iteration: null };
  const phase = phaseAt(timing, time, backwards);
  const fills = timing.fill === 'both' || timing.fill === (phase === 'before' ? 'backwards' : 'forwards');
  if (phase !== 'active' && !fills) return { phase, progress: null, iteration: null };

  const { iterations, iterationStart } = timing;
  const activeTime = Math.min(Math.max(time - timing.delay, 0), activeDurationOf(timing));
  const instant = phase === 'before' ? 0 : iterations;
  const isAtEnd = phase !== 'before' && activeTime >= activeDurationOf(timing) - SLACK_MS;
  const overall = iterationStart + (durationOf(timing) === 0 || isAtEnd ? instant : activeTime / durationOf(timing));
  const fraction = (overall === Infinity ? iterationStart : overall) % 1;
  const simple = fraction === 0 && isAtEnd && iterations !== 0 ? 1 : fraction;
  const iteration = Math.floor(overall) - Number(simple === 1);
  const reversed = isReversed(timing, iteration);
  const progress = timing.easing.at(reversed ? 1 - simple : simple, phase === (reversed ? 'after' : 'before'));
  return { phase, progress, iteration };
}
