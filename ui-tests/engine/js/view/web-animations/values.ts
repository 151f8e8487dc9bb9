/** The values that an effect gives: https://drafts.csswg.org/web-animations-1/#the-effect-value-of-a-keyframe-animation-effect */

import type { Element } from '../../dom/element';
import { flatParent } from '../../dom/flat-tree';
import { versions } from '../../dom/tree';
import { native } from '../../native';
import { computedValue } from '../computed';
import { handleOf } from '../geometry';
import type { Effect } from './effect';
import { type Composite, cssNameOf, type Keyframe } from './keyframes';
import type { Easing } from './natives';
import { LINEAR } from './timing';

/** A keyframe of one longhand. One without a value stands for the value below the effect. */
interface Point {
  offset: number;
  easing: Easing;
  composite: Composite | 'auto';
  value?: string;
}

/** The points of each longhand, and what they were computed from. */
interface Tracks {
  keyframes: Keyframe[];
  target: Element;
  /** Set if a value depends on the element's style. */
  version?: number;
  points: Map<string, Point[]>;
}

const RELATIVE = /var\(|inherit|unset|\d(r?em|r?lh|ex|ch|[sdl]?v[a-z]+)\b/;
const NEUTRAL = { easing: LINEAR, composite: 'replace' } as const;

const cache = new WeakMap<Effect, Tracks>();

function longhandsOf(target: Element, property: string, value: string): [string, string][] {
  if (property.startsWith('--')) return [[property, value]];
  // Other values are computed as in a child, which has the element's own font size and variables.
  const context =
    value === 'inherit' || value === 'unset' || /^font(-size)?$/.test(property) ? flatParent(target) : target;
  const flat = native.keyframeValues(handleOf(context ?? target), property, value);
  return Array.from({ length: flat.length / 2 }, (_, index) => [flat[2 * index], flat[2 * index + 1]]);
}

/** The element's present value, in the form that keyframes have. */
export function presentValue(target: Element, longhand: string): string {
  return longhand.startsWith('--')
    ? computedValue(target, longhand)
    : native.keyframeValues(handleOf(target), longhand, 'inherit')[1];
}

function computePoints(target: Element, keyframes: Keyframe[]): Map<string, Point[]> {
  const tracks = new Map<string, Point[]>();
  for (const { computedOffset: offset, easing, composite, values } of keyframes) {
    const declared = [...values].map(([key, value]) => longhandsOf(target, cssNameOf(key), value));
    // A longhand wins over a shorthand, and a smaller shorthand over a larger one.
    for (const [longhand, value] of new Map(declared.sort((a, b) => b.length - a.length).flat())) {
      if (!tracks.has(longhand)) tracks.set(longhand, []);
      tracks.get(longhand)!.push({ offset, easing, composite, value });
    }
  }
  for (const points of tracks.values()) {
    if (points[0].offset !== 0) points.unshift({ offset: 0, ...NEUTRAL });
    if (points.at(-1)!.offset !== 1) points.push({ offset: 1, ...NEUTRAL });
  }
  return tracks;
}

export function hasTracks(effect: Effect): boolean {
  const known = cache.get(effect);
  return (
    known?.keyframes === effect.keyframes &&
    known.target === effect.target &&
    (known.version ?? versions.any) === versions.any
  );
}

/** Unless `hasTracks`, styles must be up to date. */
export function tracksOf(effect: Effect): Map<string, Point[]> {
  if (!hasTracks(effect)) {
    const [{ keyframes }, target] = [effect, effect.target!];
    const isRelative = keyframes.some(({ values }) => [...values.values()].some((value) => RELATIVE.test(value)));
    cache.set(effect, {
      keyframes,
      target,
      version: isRelative ? versions.any : undefined,
      points: computePoints(target, keyframes),
    });
  }
  return cache.get(effect)!.points;
}

const compositeOf = (effect: Effect, point: Point): Composite =>
  point.composite === 'auto' ? effect.composite : point.composite;

/** The longhands for which the effect builds on the value below it. */
export function dependentLonghands(effect: Effect): string[] {
  const depends = (point: Point): boolean => point.value === undefined || compositeOf(effect, point) !== 'replace';
  return [...tracksOf(effect)].filter(([, points]) => points.some(depends)).map(([longhand]) => longhand);
}

function interpolate(longhand: string, from: string, to: string, share: number): string {
  if (share === 0 || share === 1 || from === to) return share === 0 ? from : to;
  if (longhand === 'display' && share > 0 && share < 1 && [from, to].includes('none'))
    return from === 'none' ? to : from;
  return native.interpolate(longhand, from, to, share) ?? (share < 0.5 ? from : to);
}

/** `below` is only used for the effect's `dependentLonghands`. */
export function effectValue(effect: Effect, longhand: string, progress: number, below: string): string {
  const points = tracksOf(effect).get(longhand)!;
  const valueAt = (point: Point): string => {
    const composite = compositeOf(effect, point);
    if (point.value === undefined || composite === 'replace') return point.value ?? below;
    return native.addValues(longhand, below, point.value, composite === 'accumulate') ?? point.value;
  };
  if (progress < 0 && points[1].offset === 0) return valueAt(points[0]);
  if (progress >= 1 && points.at(-2)!.offset === 1) return valueAt(points.at(-1)!);
  const index = points.findLastIndex(({ offset }) => offset <= Math.max(progress, 0) && offset < 1);
  const [from, to] = [points[index], points[index + 1]];
  const share = from.easing.at((progress - from.offset) / (to.offset - from.offset), false);
  return interpolate(longhand, valueAt(from), valueAt(to), share);
}
