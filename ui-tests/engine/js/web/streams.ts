/** Streams, from web-streams-polyfill: https://streams.spec.whatwg.org/ */

import { defineInterface } from '../idl/interface';
import { concat, type DecoderOptions, NO_BYTES, TextDecoder, utf8 } from './encoding';
import { loadPinned } from './pinned';

interface Controller<T> {
  enqueue(chunk: T): void;
  close(): void;
  byobRequest?: { respond(written: number): void } | null;
}

interface Reader<T> {
  read(): Promise<{ done: boolean; value: T }>;
  cancel(reason?: unknown): Promise<void>;
}

export interface Stream<T = Uint8Array> {
  readonly locked: boolean;
  /** Whether it has been read from. The standard has no public way to ask. */
  readonly _disturbed: boolean;
  getReader(): Reader<T>;
  tee(): [Stream<T>, Stream<T>];
}

interface Transformer<In, Out> {
  transform(chunk: In, controller: Controller<Out>): void;
  flush(controller: Controller<Out>): void;
}

interface Pair {
  readable: Stream<unknown>;
  writable: unknown;
}

interface Library {
  ReadableStream: {
    new (source: { type: 'bytes'; pull(controller: Controller<Uint8Array>): void }): Stream;
    from(source: unknown): Stream;
  };
  TransformStream: new <In, Out>(transformer: Transformer<In, Out>) => Pair;
}

let library: Library | undefined;

export function streams(): Library {
  return (library ??= loadPinned<Library>('apis', 'web-streams-polyfill'));
}

/** Also true for the streams of another realm, and for those of an app's own polyfill. */
export function isStream(value: unknown): value is Stream {
  return typeof (value as Stream | null | undefined)?.getReader === 'function';
}

export function adoptStream(stream: Stream): Stream {
  const { ReadableStream } = streams();
  return stream instanceof ReadableStream ? stream : ReadableStream.from(stream);
}

export function streamOf(bytes: Uint8Array): Stream {
  return new (streams().ReadableStream)({
    type: 'bytes',
    pull(controller): void {
      if (bytes.length > 0) controller.enqueue(new Uint8Array(bytes));
      controller.close();
      controller.byobRequest?.respond(0);
    },
  });
}

export async function readChunks(reader: Reader<Uint8Array>, take: (chunk: Uint8Array) => void): Promise<void> {
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    if (!ArrayBuffer.isView(next.value)) throw new TypeError('a chunk of the body is not a Uint8Array');
    take(next.value);
  }
}

export async function readAll(stream: Stream): Promise<Uint8Array> {
  const chunks: Uint8Array[] = [];
  await readChunks(stream.getReader(), (chunk) => chunks.push(chunk));
  return concat(chunks);
}

/** A stream of what `convert` makes of each chunk, and of the end, without the empty results. */
function converter<Out extends { length: number }>(convert: (chunk: unknown, last: boolean) => Out): Pair {
  const pass = (result: Out, controller: Controller<Out>): void => {
    if (result.length > 0) controller.enqueue(result);
  };
  return new (streams().TransformStream)<unknown, Out>({
    transform: (chunk, controller) => pass(convert(chunk, false), controller),
    flush: (controller) => pass(convert(undefined, true), controller),
  });
}

export class TextDecoderStream {
  #decoder: TextDecoder;
  #pair = converter((chunk, last) => this.#decoder.decode(last ? NO_BYTES : (chunk ?? null), { stream: !last }));

  constructor(label?: string, options?: DecoderOptions) {
    this.#decoder = new TextDecoder(label, options);
  }
  get encoding(): string {
    return this.#decoder.encoding;
  }
  get fatal(): boolean {
    return this.#decoder.fatal;
  }
  get ignoreBOM(): boolean {
    return this.#decoder.ignoreBOM;
  }
  get readable(): unknown {
    return this.#pair.readable;
  }
  get writable(): unknown {
    return this.#pair.writable;
  }
}
defineInterface(TextDecoderStream);

export class TextEncoderStream {
  /** The first half of a surrogate pair that ended the last chunk. */
  #held = '';
  #pair = converter((chunk, last) => {
    const text = last ? this.#held : `${this.#held}${chunk}`;
    this.#held = !last && /[\ud800-\udbff]$/.test(text) ? text.slice(-1) : '';
    return utf8(text.slice(0, text.length - this.#held.length));
  });

  get encoding(): string {
    return 'utf-8';
  }
  get readable(): unknown {
    return this.#pair.readable;
  }
  get writable(): unknown {
    return this.#pair.writable;
  }
}
defineInterface(TextEncoderStream);
