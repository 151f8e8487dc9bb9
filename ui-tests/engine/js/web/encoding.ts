/** `TextEncoder` and `TextDecoder`, over encoding_rs: https://encoding.spec.whatwg.org/#api */

import { toDictionary, toUSVString } from '../idl/convert';
import { defineInterface } from '../idl/interface';
import { native } from '../native';

type Decoder = (chunk: Uint8Array, last: boolean) => string | undefined;

declare module '../native' {
  interface Natives {
    /** The name of the encoding that a label stands for, if it stands for one. */
    encodingName(label: string): string | undefined;
    /** A decoder for one stream. If `fatal`, it returns undefined for malformed input. */
    newDecoder(label: string, keepBom: boolean, fatal: boolean): Decoder;
  }
}

export const NO_BYTES = new Uint8Array(0);

export function utf8(text: string): Uint8Array {
  return new Uint8Array(native.encodeUtf8(text.toWellFormed()));
}

/** Decodes a whole text, as UTF-8 unless the label names another encoding. */
export function decode(bytes: Uint8Array, label = 'utf-8'): string {
  return native.newDecoder(label.toWellFormed(), false, false)(bytes, true)!;
}

/** The `charset` parameter of a media type. */
export function charsetOf(type: string): string | undefined {
  return /;\s*charset="?([^";\s]+)/i.exec(type)?.[1];
}

/** A view of the bytes of a `BufferSource`, or undefined for anything else. */
export function viewOf(source: unknown): Uint8Array | undefined {
  if (ArrayBuffer.isView(source)) return new Uint8Array(source.buffer, source.byteOffset, source.byteLength);
  const isBuffer = Object.prototype.toString.call(source).endsWith('ArrayBuffer]');
  return isBuffer ? new Uint8Array(source as ArrayBuffer) : undefined;
}

export function toBufferSource(source: unknown): Uint8Array {
  const view = viewOf(source);
  if (!view) throw new TypeError('the value is not an ArrayBuffer or a view of one');
  return view;
}

export function concat(chunks: Uint8Array[]): Uint8Array {
  const all = new Uint8Array(chunks.reduce((size, chunk) => size + chunk.length, 0));
  let offset = 0;
  for (const chunk of chunks) {
    all.set(chunk, offset);
    offset += chunk.length;
  }
  return all;
}

/** A character for each byte. */
export function binaryString(bytes: Uint8Array): string {
  const CHUNK = 8192;
  const parts: string[] = [];
  for (let at = 0; at < bytes.length; at += CHUNK) parts.push(String.fromCharCode(...bytes.subarray(at, at + CHUNK)));
  return parts.join('');
}

export class TextEncoder {
  get encoding(): string {
    return 'utf-8';
  }
  encode(text: unknown = ''): Uint8Array {
    return utf8(`${text}`);
  }
  encodeInto(text: unknown, target: Uint8Array): { read: number; written: number } {
    const bytes = utf8(`${text}`);
    let written = Math.min(bytes.length, target.length);
    // Only whole characters are written.
    while (written > 0 && (bytes[written] & 0xc0) === 0x80) written--;
    target.set(bytes.subarray(0, written));
    return { read: native.decodeUtf8(bytes.subarray(0, written)).length, written };
  }
}
defineInterface(TextEncoder);

export interface DecoderOptions {
  fatal?: boolean;
  ignoreBOM?: boolean;
}

export class TextDecoder {
  #encoding: string;
  #fatal: boolean;
  #ignoreBOM: boolean;
  /** Kept between the calls of one stream. */
  #decoder?: Decoder;

  constructor(label: unknown = 'utf-8', options?: DecoderOptions) {
    const encoding = native.encodingName(toUSVString(label));
    if (!encoding) throw new RangeError(`there is no encoding '${label}'`);
    const { fatal, ignoreBOM } = toDictionary(options);
    this.#encoding = encoding;
    this.#fatal = Boolean(fatal);
    this.#ignoreBOM = Boolean(ignoreBOM);
  }
  get encoding(): string {
    return this.#encoding;
  }
  get fatal(): boolean {
    return this.#fatal;
  }
  get ignoreBOM(): boolean {
    return this.#ignoreBOM;
  }
  decode(source: unknown = NO_BYTES, options?: { stream?: boolean }): string {
    const last = !toDictionary(options).stream;
    const decoder = this.#decoder ?? native.newDecoder(this.#encoding, this.#ignoreBOM, this.#fatal);
    const text = decoder(toBufferSource(source), last);
    this.#decoder = last || text === undefined ? undefined : decoder;
    if (text === undefined) throw new TypeError(`the data is not valid ${this.#encoding}`);
    return text;
  }
}
defineInterface(TextDecoder);
