/** Lists of locales, over ICU4X: https://tc39.es/ecma402/#sec-canonicalizelocalelist */

import { isObject } from '../idl/convert';
import { native } from '../native';
import { tab } from '../web/tab';

declare module '../native' {
  interface Natives {
    /** Both are undefined for a malformed tag. The second adds the likely script and region, and drops extensions. */
    canonicalLocale(tag: string): string | undefined;
    likelyLocale(tag: string): string | undefined;
  }
}

export type Options = Record<string, unknown>;

const canonical = new Map<string, string>();

function canonicalize(locale: unknown): string {
  if (typeof locale !== 'string' && !isObject(locale)) throw new TypeError('Language ID should be string or object.');
  const tag = `${locale}`;
  // `default` has the form of a language, but is longer than those that ICU4X takes.
  const result = canonical.get(tag) ?? (/^[a-z]{5,8}$/.test(tag) ? tag : native.canonicalLocale(tag.toWellFormed()));
  if (result === undefined || tag.includes('_')) throw new RangeError(`Incorrect locale information provided: ${tag}`);
  canonical.set(tag, result);
  return result;
}

export function getCanonicalLocales(locales?: unknown): string[] {
  if (locales === undefined) return [];
  const isOne = typeof locales === 'string' || Reflect.get(Object(locales), Symbol.toStringTag) === 'Intl.Locale';
  return [...new Set(isOne ? [canonicalize(locales)] : Array.from(locales as ArrayLike<unknown>, canonicalize))];
}

export function withoutExtensions(tag: string): string {
  return tag.split(/-[a-z\d]-/, 1)[0];
}

/** The requested locales of languages that CLDR knows. */
export function knownLocales(locales: unknown): string[] {
  return getCanonicalLocales(locales).filter(
    (tag) => native.likelyLocale(tag.split('-')[0])?.includes('-') && !tag.startsWith('und'),
  );
}

export function chooseLocale(locales: unknown): string {
  return knownLocales(locales)[0] ?? tab.locale;
}

export function oneOf(options: Options | undefined, name: string, values: string[]): string | undefined {
  const value = options?.[name];
  if (value === undefined || values.includes(`${value}`)) return value === undefined ? value : `${value}`;
  throw new RangeError(`Value ${value} out of range for Intl options property ${name}`);
}

/** Makes a class a constructor of `Intl`. The three oldest can also be called without `new`. */
export function asService<Class extends new (...args: never[]) => object>(type: Class, name: string): Class {
  Object.defineProperty(type, 'name', { value: name });
  Object.defineProperty(type.prototype, Symbol.toStringTag, { value: `Intl.${name}`, configurable: true });
  if (!['Collator', 'DateTimeFormat', 'NumberFormat'].includes(name)) return type;
  return (type.prototype.constructor = new Proxy(type, { apply: (_, __, args) => new type(...(args as never[])) }));
}
