/** `URLSearchParams`: https://url.spec.whatwg.org/#interface-urlsearchparams */

import { isObject, requireArguments, toUSVString } from '../idl/convert';
import { defineInterface } from '../idl/interface';
import { native } from '../native';
import { definePairIterator, type Pair, toPairs } from './pairs';

declare module '../native' {
  interface Natives {
    /** Names and values in turn, from and to `application/x-www-form-urlencoded`. */
    parseQuery(query: string): string[];
    serializeQuery(items: string[]): string;
  }
}

export function parseQuery(query: string): Pair[] {
  const items = native.parseQuery(query);
  return Array.from({ length: items.length / 2 }, (_, index) => [items[2 * index], items[2 * index + 1]]);
}

/** Ties a list to a URL. `changed` is given each new query, and the result takes the URL's own. */
export let link: (params: URLSearchParams, changed: (query: string) => void) => (query: string) => void;

export class URLSearchParams {
  #pairs: Pair[];
  #changed?: (query: string) => void;

  constructor(init: unknown = '') {
    this.#pairs = isObject(init) ? toPairs(init) : parseQuery(toUSVString(init).replace(/^\?/, ''));
  }
  get size(): number {
    return this.#pairs.length;
  }
  append(name: unknown, value: unknown): void {
    requireArguments(arguments.length, 2);
    this.#pairs.push([toUSVString(name), toUSVString(value)]);
    this.#update();
  }
  delete(name: unknown, value?: unknown): void {
    requireArguments(arguments.length, 1);
    const matches = matcher(name, value);
    this.#pairs = this.#pairs.filter((pair) => !matches(pair));
    this.#update();
  }
  get(name: unknown): string | null {
    requireArguments(arguments.length, 1);
    return this.#pairs.find(matcher(name))?.[1] ?? null;
  }
  getAll(name: unknown): string[] {
    requireArguments(arguments.length, 1);
    return this.#pairs.filter(matcher(name)).map(([, value]) => value);
  }
  has(name: unknown, value?: unknown): boolean {
    requireArguments(arguments.length, 1);
    return this.#pairs.some(matcher(name, value));
  }
  set(name: unknown, value: unknown): void {
    requireArguments(arguments.length, 2);
    const pair: Pair = [toUSVString(name), toUSVString(value)];
    const matches = matcher(pair[0]);
    const first = this.#pairs.findIndex(matches);
    this.#pairs = this.#pairs.filter((other) => !matches(other));
    this.#pairs.splice(first < 0 ? Infinity : first, 0, pair);
    this.#update();
  }
  sort(): void {
    this.#pairs.sort(([a], [b]) => Number(a > b) - Number(a < b));
    this.#update();
  }
  toString(): string {
    return native.serializeQuery(this.#pairs.flat());
  }

  #update(): void {
    this.#changed?.(native.serializeQuery(this.#pairs.flat()));
  }
  static {
    definePairIterator<URLSearchParams>(this, (params) => params.#pairs);
    link = (params, changed) => {
      params.#changed = changed;
      return (query) => void (params.#pairs = parseQuery(query));
    };
  }
}
defineInterface(URLSearchParams);

function matcher(name: unknown, value?: unknown): (pair: Pair) => boolean {
  const wantedName = toUSVString(name);
  const wantedValue = value === undefined ? undefined : toUSVString(value);
  return (pair) => pair[0] === wantedName && (wantedValue === undefined || pair[1] === wantedValue);
}
