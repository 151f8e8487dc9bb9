/** `Request`: https://fetch.spec.whatwg.org/#request-class */

import { requireArguments, toDictionary } from '../../idl/convert';
import { defineAttribute, defineInterface, include } from '../../idl/interface';
import { AbortSignal } from '../abort';
import { isStream } from '../streams';
import { parseInPage } from '../url';
import { Body, Content, contents, toContent } from './body';
import { Headers, TOKEN } from './headers';

/** The options that a request only remembers, with their defaults. */
const SETTINGS = {
  cache: 'default',
  credentials: 'same-origin',
  destination: '',
  duplex: 'half',
  integrity: '',
  keepalive: false,
  mode: 'cors',
  redirect: 'follow',
  referrer: 'about:client',
  referrerPolicy: '',
};
type Settings = typeof SETTINGS;

export interface RequestInit extends Partial<Settings> {
  method?: string;
  headers?: unknown;
  body?: unknown;
  signal?: AbortSignal | null;
}

export function toMethod(method: unknown): string {
  const text = `${method}`;
  if (!TOKEN.test(text) || /^(CONNECT|TRACE|TRACK)$/i.test(text))
    throw new TypeError(`'${text}' is not a valid method`);
  return /^(DELETE|GET|HEAD|OPTIONS|POST|PUT)$/i.test(text) ? text.toUpperCase() : text;
}

function toUrl(input: unknown): string {
  const url = parseInPage(input);
  if (!url) throw new TypeError(`Failed to parse URL from ${input}`);
  return url.href;
}

export interface Request extends Omit<Body, 'headers'>, Readonly<Settings> {}

export class Request {
  #url: string;
  #method: string;
  #headers: Headers;
  #signal?: AbortSignal;
  #settings: Record<string, unknown> = {};

  constructor(input: unknown, options: RequestInit | undefined = undefined) {
    requireArguments(arguments.length, 1);
    const init = toDictionary(options);
    const base = input instanceof Request ? input : undefined;
    this.#url = base?.url ?? toUrl(input);
    this.#method = toMethod(init.method ?? base?.method ?? 'GET');
    this.#headers = new Headers(init.headers ?? base?.headers);
    const signal = init.signal === undefined && base ? base.#signal : init.signal;
    if (signal) this.#signal = signal;
    for (const key of Object.keys(SETTINGS) as (keyof Settings)[]) {
      this.#settings[key] = init[key] ?? (base ?? SETTINGS)[key];
    }
    const { body } = init;
    const inherited = base && contents.get(base);
    if ((body ?? inherited ?? null) !== null && (this.#method === 'GET' || this.#method === 'HEAD')) {
      throw new TypeError('Request with GET/HEAD method cannot have body.');
    }
    if (isStream(body) && init.duplex === undefined)
      throw new TypeError('a stream as the body needs the duplex option');
    contents.set(this, toContent(body, this.#headers) ?? (inherited ? new Content(inherited.take()) : null));
  }
  get url(): string {
    return this.#url;
  }
  get method(): string {
    return this.#method;
  }
  get headers(): Headers {
    return this.#headers;
  }
  get signal(): AbortSignal {
    return (this.#signal ??= AbortSignal.any([]));
  }
  clone(): Request {
    const content = contents.get(this)?.clone() ?? null;
    const init = { ...this.#settings, method: this.#method, headers: this.#headers, signal: this.#signal };
    const copy = new Request(this.url, init);
    contents.set(copy, content);
    return copy;
  }

  static {
    for (const key in SETTINGS) {
      defineAttribute<Request>(this, key, function () {
        return this.#settings[key];
      });
    }
  }
}
defineInterface(Request);
include(Body, Request);
