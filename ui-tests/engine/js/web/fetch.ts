/** `fetch` and its classes. A request is answered by a test's route or by one of the app's files, never the network. */

import { current, ORIGIN } from '../dom/current';
import { queueTask } from '../loop/tasks';
import { native } from '../native';
import { AbortSignal } from './abort';
import { Blob, TextDecoder, toBytes } from './bytes';
import { PairList, type PairsInit } from './pair-list';
import { URL, URLSearchParams } from './url';

export class Headers extends PairList {
  constructor(init: PairsInit = []) {
    super();
    this._fill(init);
  }
  override _name(name: unknown): string {
    return String(name).toLowerCase();
  }
  override get(name: unknown): string | null {
    return this.has(name) ? this.getAll(name).join(', ') : null;
  }
}

class Body {
  headers: Headers;
  bodyUsed = false;
  _content: unknown;

  constructor(content: unknown, headers: PairsInit | undefined) {
    this.headers = new Headers(headers);
    this._content = content ?? null;
    if (this.headers.has('content-type')) return;
    if (typeof content === 'string') this.headers.set('content-type', 'text/plain;charset=UTF-8');
    if (content instanceof URLSearchParams)
      this.headers.set('content-type', 'application/x-www-form-urlencoded;charset=UTF-8');
  }

  async bytes(): Promise<Uint8Array> {
    if (this.bodyUsed) throw new TypeError('the body has already been read');
    this.bodyUsed = this._content !== null;
    return toBytes(this._content ?? '').slice();
  }
  async arrayBuffer(): Promise<ArrayBufferLike> {
    return (await this.bytes()).buffer;
  }
  async text(): Promise<string> {
    return new TextDecoder().decode(await this.bytes());
  }
  async json(): Promise<unknown> {
    return JSON.parse(await this.text());
  }
  async blob(): Promise<Blob> {
    return new Blob([await this.bytes()], { type: this.headers.get('content-type') ?? '' });
  }
  async formData(): Promise<PairList> {
    return this._content instanceof PairList ? this._content : new URLSearchParams(await this.text());
  }
}

type RequestInit = { method?: string; headers?: PairsInit; body?: unknown; signal?: AbortSignal | null };
type ResponseInit = { status?: number; statusText?: string; headers?: PairsInit };

export class Request extends Body {
  url: string;
  method: string;
  signal: AbortSignal;

  constructor(input: unknown, init: RequestInit = {}) {
    const base = input instanceof Request ? input : undefined;
    super(init.body ?? base?._content, init.headers ?? base?.headers);
    this.url = base?.url ?? new URL(input, current.href).href;
    this.method = (init.method ?? base?.method ?? 'GET').toUpperCase();
    this.signal = init.signal ?? base?.signal ?? new AbortSignal();
  }
  clone(): Request {
    return new Request(this);
  }
}

export class Response extends Body {
  status: number;
  statusText: string;
  url = '';
  readonly redirected = false;

  constructor(body?: unknown, { status = 200, statusText = '', headers }: ResponseInit = {}) {
    super(body, headers);
    this.status = status;
    this.statusText = statusText;
  }
  static json(data: unknown, init: ResponseInit = {}): Response {
    const headers = new Headers(init.headers);
    if (!headers.has('content-type')) headers.set('content-type', 'application/json');
    return new Response(JSON.stringify(data), { ...init, headers });
  }
  get ok(): boolean {
    return this.status >= 200 && this.status < 300;
  }
  clone(): Response {
    return Object.assign(new Response(this._content, this), { url: this.url });
  }
}

/** Answers a request, or returns undefined to pass it on. The newest is asked first. */
export const interceptors: ((request: Request) => Promise<Response> | undefined)[] = [];

async function answer(request: Request): Promise<Response> {
  for (const intercept of interceptors.toReversed()) {
    const response = intercept(request);
    if (response) return response;
  }
  if (!request.url.startsWith(`${ORIGIN}/`) && !request.url.startsWith('data:')) {
    throw new TypeError(`Failed to fetch ${request.url}: this host has no network, and no route matches`);
  }
  const file = request.method === 'GET' ? native.readAsset(request.url) : undefined;
  return file ? new Response(file) : new Response('Not Found', { status: 404, statusText: 'Not Found' });
}

export function fetch(input: unknown, init?: RequestInit): Promise<Response> {
  return new Promise((resolve, reject) => {
    const request = new Request(input, init);
    request.signal.throwIfAborted();
    request.signal.addEventListener('abort', () => reject(request.signal.reason));
    queueTask(() => answer(request).then((response) => resolve(Object.assign(response, { url: request.url })), reject));
  });
}
