/** `Buffer`. Making one and reading it as text is done here, and its rarer methods are Node's own, by the service. */

import { native } from '../../native';
import { ask } from '../worker';

/** QuickJS has these, and TypeScript's library for ES2024 does not. */
interface Codecs {
  fromBase64(text: string): Uint8Array;
  fromHex(text: string): Uint8Array;
  prototype: { toBase64(options?: object): string; toHex(): string };
}

const codecs = Uint8Array as unknown as Codecs;
const ENCODINGS = /^(utf-?8|base64(url)?|hex|latin1|binary|ascii|utf-?16le|ucs-?2)$/i;

function encode(text: string, encoding = 'utf8'): Uint8Array {
  const name = encoding.toLowerCase().replace('-', '');
  if (name === 'utf8') return new Uint8Array(native.encodeUtf8(text.toWellFormed()));
  if (name === 'hex') return codecs.fromHex(/^(?:[\da-f]{2})*/i.exec(text)![0]);
  if (name.startsWith('base64')) {
    // Node takes both alphabets, and skips anything else.
    const digits = text
      .split('=')[0]
      .replaceAll('-', '+')
      .replaceAll('_', '/')
      .replace(/[^A-Za-z\d+/]/g, '');
    return codecs.fromBase64(digits.length % 4 === 1 ? digits.slice(0, -1) : digits);
  }
  if (!ENCODINGS.test(name)) throw new TypeError(`Unknown encoding: ${encoding}`);
  const units = Uint16Array.from({ length: text.length }, (_, index) => text.charCodeAt(index));
  return name === 'utf16le' || name === 'ucs2' ? new Uint8Array(units.buffer) : Uint8Array.from(units);
}

export const toWire = (value: unknown): unknown =>
  value instanceof Uint8Array ? { base64: codecs.prototype.toBase64.call(value) } : value;

export const fromWire = (value: unknown): unknown =>
  value instanceof Object && 'base64' in value ? from(value.base64, 'base64') : value;

function byNode(bytes: Uint8Array, method: string, args: unknown[]): unknown {
  const given = args.slice(0, args.findLastIndex((value) => value !== undefined) + 1);
  const reply = ask('node', 'buffer', ['method'], [method, bytes, ...given].map(toWire));
  const { result, after } = reply as { result?: unknown; after: string };
  bytes.set(codecs.fromBase64(after));
  return result ?? bytes;
}

class Bytes extends Uint8Array {
  override toString(encoding = 'utf8', start?: number, end?: number): string {
    const part = this.subarray(start, end);
    if (/^utf-?8$/i.test(encoding)) return native.decodeUtf8(part);
    if (encoding === 'base64') return codecs.prototype.toBase64.call(part);
    if (encoding === 'hex') return codecs.prototype.toHex.call(part);
    return byNode(part, 'toString', [encoding]) as string;
  }

  override slice(start?: number, end?: number): Uint8Array<ArrayBuffer> {
    return this.subarray(start, end);
  }

  copy(target: Uint8Array, at = 0, start = 0, end = this.length): number {
    const part = this.subarray(start, Math.min(end, start + target.length - at));
    target.set(part, at);
    return part.length;
  }

  toJSON(): object {
    return { type: 'Buffer', data: [...this] };
  }
}

function from(value: unknown, second?: unknown, length?: number): Bytes {
  if (typeof value === 'string') return new Bytes(encode(value, (second as string) || undefined));
  if (value instanceof ArrayBuffer) return new Bytes(value, second as number, length);
  const { type, data } = Object(value);
  if (type === 'Buffer') return new Bytes(data);
  if (value instanceof Object && 'length' in value) return new Bytes(value as ArrayLike<number>);
  throw new TypeError('The first argument must be of type string or an instance of Buffer, ArrayBuffer, or Array');
}

function concat(parts: Uint8Array[], length = parts.reduce((sum, part) => sum + part.length, 0)): Bytes {
  const whole = new Bytes(length);
  let at = 0;
  for (const part of parts) at += Bytes.prototype.copy.call(part, whole, at);
  return whole;
}

function addMethodsOfNode(): void {
  const integers = ['8', 'LE', 'BE', '16LE', '16BE', '32LE', '32BE'].flatMap((size) =>
    ['Int', 'UInt', 'Uint'].map((kind) => kind + size),
  );
  const numbers = [...integers, 'FloatLE', 'FloatBE', 'DoubleLE', 'DoubleBE'];
  const others = 'write fill equals compare indexOf lastIndexOf includes swap16 swap32 swap64'.split(' ');
  for (const name of [...numbers.flatMap((type) => [`read${type}`, `write${type}`]), ...others]) {
    const value = function (this: Bytes, ...args: unknown[]): unknown {
      return byNode(this, name, args);
    };
    Object.defineProperty(Bytes.prototype, name, { value, writable: true, configurable: true });
  }
}

export function Buffer(value: unknown, second?: unknown, length?: number): Bytes {
  return typeof value === 'number' ? new Bytes(value) : from(value, second, length);
}

addMethodsOfNode();
Buffer.prototype = Object.defineProperty(Bytes.prototype, 'constructor', { value: Buffer });
Object.setPrototypeOf(Buffer, Uint8Array);
Object.defineProperty(Buffer, Symbol.species, { value: Bytes });
Object.assign(Buffer, {
  from,
  concat,
  alloc: (size: number, fill?: unknown, encoding?: string): unknown =>
    fill ? byNode(new Bytes(size), 'fill', [fill, encoding]) : new Bytes(size),
  allocUnsafe: (size: number): Bytes => new Bytes(size),
  allocUnsafeSlow: (size: number): Bytes => new Bytes(size),
  isBuffer: (value: unknown): boolean => value instanceof Bytes,
  isEncoding: (name: string): boolean => ENCODINGS.test(name),
  byteLength: (value: string | Uint8Array, encoding?: string): number =>
    (typeof value === 'string' ? encode(value, encoding) : value).byteLength,
  compare: (a: Uint8Array, b: Uint8Array): unknown => byNode(a, 'compare', [b]),
});
