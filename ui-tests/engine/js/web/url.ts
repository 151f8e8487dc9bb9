/** `URL`, over the `url` crate's parser: https://url.spec.whatwg.org/#url-class */

import { current } from '../dom/current';
import { requireArguments, toUSVString } from '../idl/convert';
import { defineAttribute, defineInterface, words } from '../idl/interface';
import { loadModule } from '../idl/lazy';
import { native } from '../native';
import type * as blobs from './files/blob';
import type * as searchParams from './search-params';

type Part =
  'href' | 'protocol' | 'username' | 'password' | 'host' | 'hostname' | 'port' | 'pathname' | 'search' | 'hash';
export type UrlParts = Record<Part | 'origin', string>;
export const URL_PARTS = words('href protocol username password host hostname port pathname search hash') as Part[];

export function parseUrl(input: unknown, base?: unknown): UrlParts | undefined {
  const json = native.parseUrl(toUSVString(input), base === undefined ? null : toUSVString(base));
  return json === undefined ? undefined : (JSON.parse(json) as UrlParts);
}

/** Parses a URL that the page gave to an API, relative to the document's base. */
export function parseInPage(input: unknown): UrlParts | undefined {
  return parseUrl(input, (current.document as { baseURI?: string }).baseURI ?? current.href);
}

export function pageOrigin(): string {
  return parseUrl(current.href)!.origin;
}

export function withoutHash(href: string): string {
  return href.split('#', 1)[0];
}

function requireUrl(input: unknown, base?: unknown): UrlParts {
  const text = toUSVString(input);
  const parts = parseUrl(text, base);
  if (!parts) throw new TypeError(`Invalid URL: ${text}`);
  return parts;
}

export interface URL extends UrlParts {}

export class URL {
  #parts: UrlParts;
  #params?: searchParams.URLSearchParams;
  #setParams?: (query: string) => void;

  constructor(input: unknown, base: unknown = undefined) {
    requireArguments(arguments.length, 1);
    this.#parts = requireUrl(input, base);
  }
  static canParse(input: unknown, base?: unknown): boolean {
    return parseUrl(input, base) !== undefined;
  }
  static parse(input: unknown, base?: unknown): URL | null {
    return parseUrl(input, base) ? new URL(input, base) : null;
  }
  static createObjectURL(blob: unknown): string {
    return loadModule<typeof blobs>('web/files/blob.ts').createObjectURL(blob);
  }
  static revokeObjectURL(url: unknown): void {
    loadModule<typeof blobs>('web/files/blob.ts').revokeObjectURL(url);
  }

  get origin(): string {
    return this.#parts.origin;
  }
  get searchParams(): searchParams.URLSearchParams {
    if (!this.#params) {
      const { URLSearchParams, link } = loadModule<typeof searchParams>('web/search-params.ts');
      this.#params = new URLSearchParams(this.#parts.search);
      this.#setParams = link(this.#params, (query) => this.#set('search', query));
    }
    return this.#params;
  }
  toString(): string {
    return this.#parts.href;
  }
  toJSON(): string {
    return this.#parts.href;
  }

  #set(part: Part, value: string): void {
    this.#parts = requireUrl(part === 'href' ? value : native.setUrlPart(this.#parts.href, part, value));
  }
  static {
    for (const part of URL_PARTS) {
      defineAttribute<URL>(
        this,
        part,
        function () {
          return this.#parts[part];
        },
        function (value: unknown) {
          this.#set(part, toUSVString(value));
          if (part === 'href' || part === 'search') this.#setParams?.(this.#parts.search.slice(1));
        },
      );
    }
  }
}
defineInterface(URL);
