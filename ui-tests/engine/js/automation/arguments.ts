/** Checks what scripts pass. Types are gone by the time a script runs, so nothing else would. */

import type { current } from '../dom/current';

const MAX_SIDE = 4096;
const MAX_DURATION_MS = 300_000;
const MAX_QUOTED = 60;
export const MAX_LISTED = 40;

export function show(value: unknown): string {
  return typeof value === 'string' ? JSON.stringify(value) : String(value);
}

export function shorten(text: string): string {
  return JSON.stringify(text.length > MAX_QUOTED ? `${text.slice(0, MAX_QUOTED)}…` : text);
}

export function listed(items: string[]): string {
  const more = items.length > MAX_LISTED ? ` and ${items.length - MAX_LISTED} more` : '';
  return items.length === 0 ? 'none' : items.slice(0, MAX_LISTED).join(', ') + more;
}

/** Also true for those of the script's realm, when the page is in another. */
export function isRegExp(value: unknown): value is RegExp {
  return Object.prototype.toString.call(value) === '[object RegExp]';
}

/** A test for a whole value: a regular expression, or else the exact text. */
export function valueMatcher(name: string, match: unknown): (value: string) => boolean {
  if (isRegExp(match)) return (value) => value.search(match) !== -1;
  const wanted = text(name, match);
  return (value) => value === wanted;
}

export function numberIn(name: string, value: unknown, min = -Infinity, max = Infinity): number {
  if (typeof value === 'number' && Number.isFinite(value) && value >= min && value <= max) return value;
  const range =
    max < Infinity
      ? `a number from ${min} to ${max}`
      : min > -Infinity
        ? `a number of at least ${min}`
        : 'a finite number';
  throw new RangeError(`${name} must be ${range}, not ${show(value)}`);
}

export function duration(ms: unknown): number {
  return numberIn('the duration in ms', ms, 0, MAX_DURATION_MS);
}

export function text(name: string, value: unknown): string {
  if (typeof value !== 'string') throw new TypeError(`${name} must be a string, not ${show(value)}`);
  return value;
}

export function oneOf<T extends string>(name: string, value: unknown, choices: readonly T[]): T {
  if (choices.includes(value as T)) return value as T;
  throw new RangeError(`${name} must be one of ${choices.join(', ')}, not ${show(value)}`);
}

/** An options object with no key but these. A misspelt key would otherwise be a check that never runs. */
export function fields<Key extends string>(
  name: string,
  value: unknown,
  keys: readonly Key[],
): Partial<Record<Key, unknown>> {
  if (typeof value !== 'object' || value === null) throw new TypeError(`${name} must be an object, not ${show(value)}`);
  const unknown = Object.keys(value).find((key) => !keys.includes(key as Key));
  if (unknown !== undefined)
    throw new TypeError(`${name} has the unknown key "${unknown}"; its keys are ${keys.join(', ')}`);
  return value;
}

export function viewport(value: unknown, defaultScale: number): typeof current.viewport {
  const given = fields('the viewport', value, ['width', 'height', 'scale']);
  const scale = numberIn('scale', given.scale ?? defaultScale, 0.25, 4);
  const side = (name: 'width' | 'height'): number => {
    const length = numberIn(name, given[name], 1, MAX_SIDE);
    if (!Number.isInteger(length)) throw new RangeError(`${name} must be a whole number, not ${length}`);
    if (Math.round(length * scale) > MAX_SIDE)
      throw new RangeError(`${name} ${length} at scale ${scale} is over ${MAX_SIDE} physical pixels`);
    return length;
  };
  return { width: side('width'), height: side('height'), scale };
}
