/** `TextEncoder`, `TextDecoder`, `Blob` and `File`. */

import { native } from '../native';

export function toBytes(source: unknown): Uint8Array {
  if (source instanceof Blob) return source._bytes;
  if (source instanceof ArrayBuffer) return new Uint8Array(source);
  if (ArrayBuffer.isView(source)) return new Uint8Array(source.buffer, source.byteOffset, source.byteLength);
  return new Uint8Array(native.encodeUtf8(String(source).toWellFormed()));
}

export class TextEncoder {
  readonly encoding = 'utf-8';

  encode(text = ''): Uint8Array {
    return toBytes(String(text));
  }
}

export class TextDecoder {
  readonly encoding = 'utf-8';

  constructor(label = 'utf-8') {
    if (!/^utf-?8$/i.test(label)) throw new RangeError(`TextDecoder supports only UTF-8 in this host, not ${label}`);
  }
  decode(source: unknown = ''): string {
    return native.decodeUtf8(toBytes(source)).replace(/^\ufeff/, '');
  }
}

export class Blob {
  _bytes: Uint8Array;
  type: string;

  constructor(parts: unknown[] = [], options: { type?: string } = {}) {
    const chunks = parts.map(toBytes);
    this._bytes = new Uint8Array(chunks.reduce((size, chunk) => size + chunk.length, 0));
    chunks.reduce((offset, chunk) => (this._bytes.set(chunk, offset), offset + chunk.length), 0);
    this.type = options.type ?? '';
  }

  get size(): number {
    return this._bytes.length;
  }
  slice(start?: number, end?: number, type?: string): Blob {
    return new Blob([this._bytes.slice(start, end)], { type });
  }
  async text(): Promise<string> {
    return new TextDecoder().decode(this._bytes);
  }
  async arrayBuffer(): Promise<ArrayBufferLike> {
    return this._bytes.slice().buffer;
  }
}

export class File extends Blob {
  name: string;
  lastModified = Date.now();

  constructor(parts: unknown[], name: string, options?: { type?: string }) {
    super(parts, options);
    this.name = name;
  }
}
