/** `XMLHttpRequest`, on top of `fetch`: https://xhr.spec.whatwg.org/ */

import { defineHandlers, Event, EventTarget, fire } from '../../dom/event-target';
import { fail, requireArguments } from '../../idl/convert';
import { defineInterface, INTERNAL, requireInternal } from '../../idl/interface';
import { cancelTask, queueTask } from '../../loop/tasks';
import { charsetOf, concat, decode } from '../encoding';
import { progressEvent } from '../events';
import { Blob } from '../files/blob';
import { isStream, readChunks } from '../streams';
import { tab } from '../tab';
import { parseInPage, withoutHash } from '../url';
import { contents, extract } from './body';
import { answerLocally, fetch } from './fetch';
import { Headers } from './headers';
import { Request, toMethod } from './request';
import { type Response, toResponse } from './response';

const [UNSENT, OPENED, HEADERS_RECEIVED, LOADING, DONE] = [0, 1, 2, 3, 4];
const RESPONSE_TYPES = ['', 'arraybuffer', 'blob', 'document', 'json', 'text'];

type Parser = new () => { parseFromString(text: string, type: string): unknown };

export class XMLHttpRequestEventTarget extends EventTarget {
  constructor(key?: unknown) {
    requireInternal(key);
    super();
  }
}
defineInterface(XMLHttpRequestEventTarget);
defineHandlers(XMLHttpRequestEventTarget.prototype, 'loadstart progress abort error load timeout loadend');

export class XMLHttpRequestUpload extends XMLHttpRequestEventTarget {}
defineInterface(XMLHttpRequestUpload);

/** A request in flight. Its steps are dropped once another has taken its place. */
interface Flight {
  /** Undefined once the upload has ended, or if there is none. */
  uploadSize?: number;
  timer?: number;
}

export class XMLHttpRequest extends XMLHttpRequestEventTarget {
  #state = UNSENT;
  #target = { method: 'GET', url: '', isAsync: true };
  #headers = new Headers();
  #upload = new XMLHttpRequestUpload(INTERNAL);
  #flight?: Flight;
  #response?: Response;
  #chunks: Uint8Array[] = [];
  #parsed?: unknown;
  #responseType = '';
  #mimeType?: string;
  #timeout = 0;
  #withCredentials = false;

  constructor() {
    super(INTERNAL);
  }
  get readyState(): number {
    return this.#state;
  }
  get upload(): XMLHttpRequestUpload {
    return this.#upload;
  }
  get timeout(): number {
    return this.#timeout;
  }
  set timeout(ms: number) {
    this.#timeout = ms >>> 0;
  }
  get withCredentials(): boolean {
    return this.#withCredentials;
  }
  set withCredentials(value: boolean) {
    this.#withCredentials = Boolean(value);
  }
  get responseType(): string {
    return this.#responseType;
  }
  set responseType(type: string) {
    if (this.#state >= LOADING) fail('InvalidStateError', 'the response has already begun');
    if (RESPONSE_TYPES.includes(type)) this.#responseType = type;
  }

  open(method: string, url: unknown, ...rest: unknown[]): void {
    requireArguments(arguments.length, 2);
    const href = parseInPage(url)?.href ?? fail('SyntaxError', `Invalid URL: ${url}`);
    this.#target = { method: toMethod(method), url: href, isAsync: rest.length === 0 || Boolean(rest[0]) };
    this.#headers = new Headers();
    this.#land();
    this.#forgetResponse();
    if (this.#state !== OPENED) this.#enter(OPENED);
  }
  setRequestHeader(name: string, value: string): void {
    this.#requireUnsent();
    this.#headers.append(name, value);
  }
  overrideMimeType(type: string): void {
    this.#mimeType = `${type}`;
  }
  send(body: unknown = null): void {
    this.#requireUnsent();
    const { method, url, isAsync } = this.#target;
    const content = body === null || method === 'GET' || method === 'HEAD' ? undefined : extract(body);
    if (content?.type && !this.#headers.has('content-type')) this.#headers.set('content-type', content.type);
    const credentials = this.#withCredentials ? 'include' : 'same-origin';
    const request = new Request(url, { method, headers: this.#headers, body: content?.bytes, credentials });
    if (!isAsync) return this.#sendNow(request);
    const flight: Flight = (this.#flight = { uploadSize: content?.bytes.length });
    fire(this, progressEvent('loadstart', 0, 0));
    if (content && this.#flight === flight) fire(this.#upload, progressEvent('loadstart', 0, content.bytes.length));
    if (this.#flight !== flight) return;
    if (this.#timeout > 0) flight.timer = queueTask(() => this.#fail('timeout'), this.#timeout);
    void this.#transfer(request, (step) => queueTask(() => this.#flight === flight && step()));
  }
  abort(): void {
    if (this.#flight) this.#fail('abort');
    if (this.#state !== DONE) return;
    this.#state = UNSENT;
    this.#forgetResponse();
  }

  get status(): number {
    return this.#response?.status ?? 0;
  }
  get statusText(): string {
    return this.#response?.statusText ?? '';
  }
  get responseURL(): string {
    return this.#response?.url ?? '';
  }
  getResponseHeader(name: string): string | null {
    return this.#response?.headers.get(name) ?? null;
  }
  getAllResponseHeaders(): string {
    return Array.from(this.#response?.headers ?? [], ([name, value]) => `${name}: ${value}\r\n`).join('');
  }
  get response(): unknown {
    if (this.#responseType === '' || this.#responseType === 'text') return this.#text();
    return this.#state === DONE && this.#response ? (this.#parsed ??= this.#parse(this.#responseType)) : null;
  }
  get responseText(): string {
    this.#requireType('text');
    return this.#text();
  }
  get responseXML(): unknown {
    this.#requireType('document');
    return this.#state === DONE && this.#response ? (this.#parsed ??= this.#parse('document')) : null;
  }

  #requireUnsent(): void {
    if (this.#state !== OPENED || this.#flight)
      fail('InvalidStateError', 'the request must be opened and not yet sent');
  }
  #requireType(type: string): void {
    if (this.#responseType && this.#responseType !== type) {
      fail('InvalidStateError', `the responseType is '${this.#responseType}', not '' or '${type}'`);
    }
  }
  #mediaType(): string {
    return this.#mimeType ?? this.#response?.headers.get('content-type') ?? 'text/xml';
  }
  #text(): string {
    return decode(concat(this.#chunks), charsetOf(this.#mediaType()));
  }
  #parse(type: string): unknown {
    const essence = this.#mediaType().split(';')[0].trim().toLowerCase();
    if (type === 'arraybuffer') return concat(this.#chunks).buffer;
    if (type === 'blob') return new Blob(this.#chunks, { type: essence });
    if (type === 'document') {
      const isHtml = essence === 'text/html' && this.#responseType === 'document';
      if (!isHtml && !/[/+]xml$/.test(essence)) return null;
      const parser = new (Reflect.get(globalThis, 'DOMParser') as Parser)();
      return parser.parseFromString(this.#text(), isHtml ? essence : 'application/xml');
    }
    try {
      return JSON.parse(decode(concat(this.#chunks)));
    } catch {
      return null;
    }
  }

  /** A route may take time, which cannot pass inside a call. So only files can be read synchronously. */
  #sendNow(request: Request): void {
    const url = withoutHash(request.url);
    if (tab.answerRequest?.(request)) fail('NotSupportedError', `a route cannot answer a synchronous request: ${url}`);
    try {
      const answer = answerLocally(request.method, url);
      this.#response = toResponse(answer, { url });
      this.#chunks = [answer.body as Uint8Array];
    } catch (error) {
      this.#state = DONE;
      fail('NetworkError', (error as Error).message);
    }
    this.#finish('load', this.#chunks[0].length);
  }
  async #transfer(request: Request, later: (step: () => void) => void): Promise<void> {
    let loaded = 0;
    const take = (chunk: Uint8Array): void => {
      later(() => {
        this.#chunks.push(chunk);
        loaded += chunk.length;
        this.#enter(LOADING);
      });
      later(() => fire(this, progressEvent('progress', loaded, this.#total())));
    };
    try {
      const response = await fetch(request);
      later(() => this.#endUpload('load'));
      later(() => {
        this.#response = response;
        this.#enter(HEADERS_RECEIVED);
      });
      const source = contents.get(response)?.take();
      if (isStream(source)) await readChunks(source.getReader(), take);
      else if (source?.length) take(source);
      later(() => this.#finish('load', loaded));
    } catch {
      later(() => this.#fail('error'));
    }
  }
  #total(): number {
    return Number(this.#response?.headers.get('content-length')) || 0;
  }
  #endUpload(type: string, flight = this.#flight): void {
    if (flight?.uploadSize === undefined) return;
    const size = type === 'load' ? flight.uploadSize : 0;
    flight.uploadSize = undefined;
    if (type === 'load') fire(this.#upload, progressEvent('progress', size, size));
    fire(this.#upload, progressEvent(type, size, size));
    fire(this.#upload, progressEvent('loadend', size, size));
  }
  #fail(type: 'abort' | 'error' | 'timeout'): void {
    this.#forgetResponse();
    this.#finish(type, 0);
  }
  #finish(type: string, loaded: number): void {
    const flight = this.#flight;
    const total = this.#total();
    this.#land();
    this.#enter(DONE);
    if (flight) this.#endUpload(type, flight);
    fire(this, progressEvent(type, loaded, total));
    fire(this, progressEvent('loadend', loaded, total));
  }
  #land(): void {
    cancelTask(this.#flight?.timer);
    this.#flight = undefined;
  }
  #forgetResponse(): void {
    this.#response = this.#parsed = undefined;
    this.#chunks = [];
  }
  #enter(state: number): void {
    this.#state = state;
    fire(this, new Event('readystatechange'));
  }
}
defineInterface(XMLHttpRequest, { UNSENT, OPENED, HEADERS_RECEIVED, LOADING, DONE });
defineHandlers(XMLHttpRequest.prototype, 'readystatechange');
