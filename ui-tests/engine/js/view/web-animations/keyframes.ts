/** Reads keyframes: https://drafts.csswg.org/web-animations-1/#processing-a-keyframes-argument */

import { isObject, toDouble, toEnum } from '../../idl/convert';
import { native } from '../../native';
import type { Easing } from './natives';
import { toEasing } from './timing';

export const COMPOSITES = ['replace', 'add', 'accumulate'] as const;
export type Composite = (typeof COMPOSITES)[number];

export interface Keyframe {
  offset: number | null;
  computedOffset: number;
  easing: Easing;
  composite: Composite | 'auto';
  /** By the property's name in JavaScript. */
  values: Map<string, string>;
}

/** A keyframe before its easing and its values have been parsed. */
type Draft = Omit<Keyframe, 'easing'> & { easing: string };

const RENAMED: Record<string, string> = { cssFloat: 'float', cssOffset: 'offset' };

export function cssNameOf(key: string): string {
  if (key.startsWith('--')) return key;
  return Object.hasOwn(RENAMED, key) ? RENAMED[key] : key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
}

function animatedKeys(object: object): string[] {
  const isName = (key: string): boolean =>
    key.startsWith('--') || (/^[a-z]+$/i.test(key) && key !== 'float' && key !== 'offset');
  return Object.keys(object)
    .filter((key) => isName(key) && native.isAnimatable(cssNameOf(key).toWellFormed()))
    .sort();
}

const toOffset = (value: unknown): number | null => (value === undefined || value === null ? null : toDouble(value));
const toComposite = (value: unknown = 'auto'): Keyframe['composite'] => toEnum(value, [...COMPOSITES, 'auto']);
const toText = (value: unknown): string => `${value}`;

function toList<T>(value: unknown, convert: (item: unknown) => T): T[] {
  const isList = isObject(value) && Symbol.iterator in value;
  return isList ? Array.from(value as Iterable<unknown>, (item) => convert(item)) : [convert(value)];
}

function readKeyframe(given: unknown): Draft {
  if (given !== undefined && given !== null && !isObject(given)) throw new TypeError('a keyframe is not an object');
  const object = (given ?? {}) as Record<string, unknown>;
  const { composite, easing = 'linear', offset } = object;
  return {
    composite: toComposite(composite),
    easing: `${easing}`,
    offset: toOffset(offset),
    computedOffset: 0,
    values: new Map(animatedKeys(object).map((key) => [key, `${object[key]}`])),
  };
}

/** The form with a list of values for each property. */
function readLists(object: Record<string, unknown>): Draft[] {
  const { composite = [], easing = [], offset = [] } = object;
  const [composites, easings, offsets] = [
    toList(composite, toComposite),
    toList(easing, toText),
    toList(offset, toOffset),
  ];
  const byOffset = new Map<number, Map<string, string>>();
  for (const key of animatedKeys(object)) {
    toList(object[key], toText).forEach((value, index, { length }) => {
      const at = length === 1 ? 1 : index / (length - 1);
      byOffset.set(at, (byOffset.get(at) ?? new Map()).set(key, value));
    });
  }
  // Those that no keyframe gets must be valid too.
  easings.forEach(toEasing);
  return [...byOffset]
    .sort(([a], [b]) => a - b)
    .map(([computedOffset, values], index) => ({
      offset: offsets[index] ?? null,
      computedOffset,
      easing: easings[index % easings.length] ?? 'linear',
      composite: composites[index % composites.length] ?? 'auto',
      values,
    }));
}

/** https://drafts.csswg.org/web-animations-1/#compute-missing-keyframe-offsets */
function spaceEvenly(frames: Draft[]): void {
  const offsets = frames.map(({ offset }) => offset);
  if (frames.length > 1) offsets[0] ??= 0;
  if (frames.length > 0) offsets[frames.length - 1] ??= 1;
  let from = 0;
  offsets.forEach((offset, to) => {
    if (offset === null) return;
    const start = offsets[from]!;
    for (let at = from + 1; at < to; at++)
      frames[at].computedOffset = start + ((offset - start) * (at - from)) / (to - from);
    frames[to].computedOffset = offset;
    from = to;
  });
}

function parse(draft: Draft): Keyframe {
  const values = [...draft.values].flatMap(([key, given]): [string, string][] => {
    const value = native.specifiedValue(cssNameOf(key).toWellFormed(), given.toWellFormed());
    return value === undefined ? [] : [[key, value]];
  });
  return { ...draft, easing: toEasing(draft.easing), values: new Map(values) };
}

export function toKeyframes(given: unknown): Keyframe[] {
  if (given === undefined || given === null) return [];
  if (!isObject(given)) throw new TypeError('the keyframes are not an object');
  const isList = Reflect.get(given, Symbol.iterator) !== undefined;
  const drafts = isList
    ? [...(given as Iterable<unknown>)].map(readKeyframe)
    : readLists(given as Record<string, unknown>);
  const offsets = drafts.flatMap(({ offset }) => offset ?? []);
  if (offsets.some((offset, index) => offset < (offsets[index - 1] ?? 0) || offset > 1)) {
    throw new TypeError('the offsets of keyframes must go up, from 0 to 1');
  }
  spaceEvenly(drafts);
  return drafts.map(parse);
}
