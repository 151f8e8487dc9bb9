/** The bodies of requests and responses: https://fetch.spec.whatwg.org/#body-mixin */

import { decode, NO_BYTES, utf8, viewOf } from '../encoding';
import { Blob, bytesOf } from '../files/blob';
import { parseQuery, URLSearchParams } from '../search-params';
import { adoptStream, isStream, readAll, type Stream, streamOf } from '../streams';
import type { Headers } from './headers';
import { encodeMultipart, type Entry, parseMultipart } from './multipart';

interface FormData extends Iterable<Entry> {
  append(...entry: Entry): void;
}

/** It belongs to the forms, which are not below this layer. */
const formDataClass = (): new () => FormData => Reflect.get(globalThis, 'FormData') as new () => FormData;

/** A body stays plain bytes until the page asks for its stream, since streams take a package to be installed. */
export class Content {
  #bytes?: Uint8Array;
  #stream?: Stream;
  #taken = false;

  constructor(source: Uint8Array | Stream) {
    if (isStream(source)) this.#stream = source;
    else this.#bytes = source;
  }
  get used(): boolean {
    return this.#taken || Boolean(this.#stream?._disturbed);
  }
  get stream(): Stream {
    if (!this.#stream) {
      this.#stream = streamOf(this.#bytes!);
      if (this.#taken) this.#stream.getReader();
    }
    return this.#stream;
  }
  /** Hands the body over, and leaves it used. */
  take(): Uint8Array | Stream {
    this.#requireUnused();
    this.#taken = true;
    return this.#stream ?? this.#bytes!;
  }
  clone(): Content {
    this.#requireUnused();
    if (this.#bytes) return new Content(this.#bytes);
    const [mine, other] = this.#stream!.tee();
    this.#stream = mine;
    return new Content(other);
  }
  #requireUnused(): void {
    if (this.used || this.#stream?.locked) throw new TypeError('the body has already been read');
  }
}

/** https://fetch.spec.whatwg.org/#concept-bodyinit-extract */
export function extract(body: unknown): { bytes: Uint8Array; type?: string } {
  if (typeof body === 'object') {
    const view = viewOf(body);
    if (view) return { bytes: view.slice() };
    if (body instanceof Blob) return { bytes: bytesOf(body), type: body.type };
    if (body instanceof URLSearchParams) {
      return { bytes: utf8(`${body}`), type: 'application/x-www-form-urlencoded;charset=UTF-8' };
    }
    if (body instanceof formDataClass()) return encodeMultipart(body);
  }
  return { bytes: utf8(`${body}`), type: 'text/plain;charset=UTF-8' };
}

/** Makes a body, and gives the headers its type unless they have one. */
export function toContent(body: unknown, headers: Headers): Content | null {
  if (body === undefined || body === null) return null;
  if (isStream(body)) {
    if (body.locked || body._disturbed) throw new TypeError('the stream has already been read');
    return new Content(adoptStream(body));
  }
  const { bytes, type } = extract(body);
  if (type && !headers.has('content-type')) headers.set('content-type', type);
  return new Content(bytes);
}

/** The body of each request and response that has one. */
export const contents = new WeakMap<object, Content | null>();

async function consume(owner: object): Promise<Uint8Array> {
  const source = contents.get(owner)?.take() ?? NO_BYTES;
  return isStream(source) ? readAll(source) : new Uint8Array(source);
}

export class Body {
  declare readonly headers: Headers;

  get body(): Stream | null {
    return contents.get(this)?.stream ?? null;
  }
  get bodyUsed(): boolean {
    return contents.get(this)?.used ?? false;
  }
  bytes(): Promise<Uint8Array> {
    return consume(this);
  }
  async arrayBuffer(): Promise<ArrayBufferLike> {
    return (await consume(this)).buffer;
  }
  async text(): Promise<string> {
    return decode(await consume(this));
  }
  async json(): Promise<unknown> {
    return JSON.parse(decode(await consume(this)));
  }
  async blob(): Promise<Blob> {
    return new Blob([await consume(this)], { type: this.headers.get('content-type')?.replace(/;\s+/g, ';') });
  }
  async formData(): Promise<FormData> {
    const bytes = await consume(this);
    const type = this.headers.get('content-type') ?? '';
    const isMultipart = /^multipart\/form-data/i.test(type);
    if (!isMultipart && !/^application\/x-www-form-urlencoded/i.test(type)) {
      throw new TypeError(`a body of type '${type}' is not form data`);
    }
    const data = new (formDataClass())();
    const entries: Entry[] = isMultipart ? parseMultipart(bytes, type) : parseQuery(decode(bytes));
    for (const entry of entries) data.append(...entry);
    return data;
  }
}
