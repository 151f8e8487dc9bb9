/** Properties that stand for attributes: https://html.spec.whatwg.org/#reflect */

import { fail, toLong, toNullableString, toStringOrEmpty, toUnsignedLong, toUSVString } from './convert';
import { defineAttribute, type Interface, words } from './interface';
import { asciiLowercase, parseInteger } from './strings';

/** How the layer that has elements reads and writes their attributes. Null stands for an absent one. */
export interface AttributeAccess<T> {
  read(element: T, name: string): string | null;
  write(element: T, name: string, value: string | null): void;
  resolveUrl(element: T, url: string): string;
}

interface Kind {
  get(value: string | null, fallback: number): unknown;
  set(value: unknown, fallback: number): string | null;
}

const MAX_LONG = 0x7fffffff;

function integerWithin(min: number): Kind['get'] {
  return (value, fallback) => {
    const number = parseInteger(value);
    return number !== undefined && number >= min && number <= MAX_LONG ? number : fallback;
  };
}

function unsignedText(value: unknown, fallback: number, min = 0): string {
  const number = toUnsignedLong(value);
  return `${number > MAX_LONG || number < min ? fallback : number}`;
}

const KINDS = {
  strings: { get: (value) => value ?? '', set: (value) => `${value}` },
  /** Strings that take null for the empty string. */
  emptied: { get: (value) => value ?? '', set: toStringOrEmpty },
  nullable: { get: (value) => value, set: toNullableString },
  urls: { get: (value) => value ?? '', set: toUSVString },
  booleans: { get: (value) => value !== null, set: (value) => (value ? '' : null) },
  longs: { get: integerWithin(-MAX_LONG - 1), set: (value) => `${toLong(value)}` },
  unsigned: { get: integerWithin(0), set: unsignedText },
  /** Limited to non-negative numbers, and -1 when absent. */
  limits: {
    get: (value) => integerWithin(0)(value, -1),
    set: (value) => (toLong(value) < 0 ? fail('IndexSizeError', 'the value is negative') : `${toLong(value)}`),
  },
  positive: {
    get: integerWithin(1),
    set: (value, fallback) =>
      toUnsignedLong(value) === 0 ? fail('IndexSizeError', 'the value is zero') : unsignedText(value, fallback),
  },
  /** Limited to positive numbers, with the default in place of the others. */
  positiveOrDefault: { get: integerWithin(1), set: (value, fallback) => unsignedText(value, fallback, 1) },
} satisfies Record<string, Kind>;

/** Lists of `property`, with `=attribute` if that is not the name in lower case, and `:number` for a default. */
export type Reflected = Partial<Record<keyof typeof KINDS, string>>;

/** An attribute that is limited to known values. */
export interface Keywords {
  values: string;
  missing?: string | null;
  /** Where not given, it is what a missing attribute means. */
  invalid?: string;
}

export function keywordOf(value: string | null, { values, missing = '', invalid }: Keywords): string | null {
  if (value === null) return missing;
  const keyword = asciiLowercase(value);
  return !keyword.includes(' ') && ` ${values} `.includes(` ${keyword} `) ? keyword : (invalid ?? missing);
}

export function reflectAttributes<T>(access: AttributeAccess<T>, type: Interface<T>, lists: Reflected): void {
  const { read, write, resolveUrl } = access;
  for (const [kind, list] of Object.entries(lists)) {
    const { get, set }: Kind = KINDS[kind as keyof typeof KINDS];
    for (const entry of words(list)) {
      const [names, stated = 0] = entry.split(':');
      const [property, attribute = property.toLowerCase()] = names.split('=');
      const fallback = Number(stated);
      defineAttribute(
        type,
        property,
        function () {
          const value = read(this, attribute);
          return kind === 'urls' && value !== null ? resolveUrl(this, value) : get(value, fallback);
        },
        function (value: unknown) {
          write(this, attribute, set(value, fallback));
        },
      );
    }
  }
}

export function reflectKeywords<T>(
  access: AttributeAccess<T>,
  type: Interface<T>,
  all: Record<string, Keywords>,
): void {
  for (const [property, keywords] of Object.entries(all)) {
    const attribute = property.toLowerCase();
    defineAttribute(
      type,
      property,
      function () {
        return keywordOf(access.read(this, attribute), keywords);
      },
      function (value: unknown) {
        access.write(this, attribute, keywords.missing === null ? toNullableString(value) : `${value}`);
      },
    );
  }
}
