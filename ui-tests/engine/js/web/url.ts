/** `URL`, over the `url` crate's parser, and `URLSearchParams`. */

import { native } from '../native';
import { type Pair, PairList, type PairsInit } from './pair-list';

export const URL_PARTS = [
  'href',
  'protocol',
  'username',
  'password',
  'host',
  'hostname',
  'port',
  'pathname',
  'search',
  'hash',
] as const;
export type UrlParts = Record<(typeof URL_PARTS)[number] | 'origin', string>;

function decode(text: string): string {
  const bytes = (run: string): Uint8Array => Uint8Array.from(run.slice(1).split('%'), (hex) => parseInt(hex, 16));
  return text.replaceAll('+', ' ').replace(/(%[\da-f]{2})+/gi, (run) => native.decodeUtf8(bytes(run)));
}

function encode(text: string): string {
  const escape = (character: string): string => `%${character.charCodeAt(0).toString(16).toUpperCase()}`;
  return encodeURIComponent(text.toWellFormed())
    .replace(/[!'()~]/g, escape)
    .replaceAll('%20', '+');
}

function parseQuery(query: string): Pair[] {
  const fields = query.replace(/^\?/, '').split('&').filter(Boolean);
  return fields.map((field) => field.split('=')).map(([name, ...value]) => [decode(name), decode(value.join('='))]);
}

export class URLSearchParams extends PairList {
  _url?: URL;

  constructor(init: string | PairsInit | null = '') {
    super();
    if (typeof init === 'object' && init !== null) this._fill(init);
    else this._pairs = parseQuery(String(init ?? ''));
  }

  override _changed(): void {
    if (this._url) this._url.search = this.toString();
  }
  get size(): number {
    return this._pairs.length;
  }
  sort(): void {
    this._pairs.sort(([a], [b]) => Number(a > b) - Number(a < b));
    this._changed();
  }
  override toString(): string {
    return this._pairs.map(([name, value]) => `${encode(name)}=${encode(value)}`).join('&');
  }
}

function parse(input: unknown, base?: unknown): UrlParts | undefined {
  const json = native.parseUrl(String(input).toWellFormed(), base === undefined ? null : String(base).toWellFormed());
  return json === undefined ? undefined : (JSON.parse(json) as UrlParts);
}

/** Gives `URL` the types of the accessors that are defined on it below. */
const WithParts = class {} as new () => UrlParts;

export class URL extends WithParts {
  _parts: UrlParts;
  _query?: URLSearchParams;

  constructor(input: unknown, base?: unknown) {
    super();
    const parts = parse(input, base);
    if (!parts) throw new TypeError(`Invalid URL: ${String(input)}`);
    this._parts = parts;
  }
  static canParse(input: unknown, base?: unknown): boolean {
    return parse(input, base) !== undefined;
  }
  static parse(input: unknown, base?: unknown): URL | null {
    return URL.canParse(input, base) ? new URL(input, base) : null;
  }

  get searchParams(): URLSearchParams {
    return (this._query ??= Object.assign(new URLSearchParams(this.search), { _url: this }));
  }
  override toString(): string {
    return this.href;
  }
  toJSON(): string {
    return this.href;
  }
}

for (const part of [...URL_PARTS, 'origin'] as const) {
  Object.defineProperty(URL.prototype, part, {
    enumerable: true,
    get(this: URL): string {
      return this._parts[part];
    },
    set(this: URL, value: unknown) {
      this._parts = new URL(
        part === 'href' ? value : native.setUrlPart(this.href, part, String(value).toWellFormed()),
      )._parts;
      if (this._query) this._query._pairs = parseQuery(this.search);
    },
  });
}
