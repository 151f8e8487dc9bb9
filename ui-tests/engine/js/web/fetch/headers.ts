/** `Headers`: https://fetch.spec.whatwg.org/#headers-class. As in Node, no name is forbidden. */

import { isObject, requireArguments } from '../../idl/convert';
import { defineInterface } from '../../idl/interface';
import { definePairIterator, type Pair, toPairs } from '../pairs';

export const TOKEN = /^[\w!#$%&'*+.^`|~-]+$/;

function toName(name: unknown): string {
  const text = `${name}`;
  if (!TOKEN.test(text)) throw new TypeError(`'${text}' is not a valid header name`);
  return text.toLowerCase();
}

const separatorOf = (name: string): string => (name === 'cookie' ? '; ' : ', ');

function toValue(value: unknown): string {
  const text = `${value}`.replace(/^[\t\n\r ]+|[\t\n\r ]+$/g, '');
  if (/[\0\r\n\u0100-\uffff]/.test(text)) throw new TypeError(`'${text}' is not a valid header value`);
  return text;
}

export interface Headers extends Iterable<Pair> {
  forEach(callback: (value: string, name: string) => void): void;
}

export class Headers {
  #values = new Map<string, string[]>();
  #sorted?: Pair[];

  constructor(init?: unknown) {
    if (init === undefined) return;
    if (!isObject(init)) throw new TypeError('the headers are neither a sequence nor a record');
    for (const [name, value] of toPairs(init)) this.append(name, value);
  }
  append(name: unknown, value: unknown): void {
    requireArguments(arguments.length, 2);
    const key = toName(name);
    this.#values.set(key, [...(this.#values.get(key) ?? []), toValue(value)]);
    this.#sorted = undefined;
  }
  set(name: unknown, value: unknown): void {
    requireArguments(arguments.length, 2);
    this.#values.set(toName(name), [toValue(value)]);
    this.#sorted = undefined;
  }
  delete(name: unknown): void {
    this.#values.delete(toName(name));
    this.#sorted = undefined;
  }
  get(name: unknown): string | null {
    const key = toName(name);
    return this.#values.get(key)?.join(separatorOf(key)) ?? null;
  }
  getSetCookie(): string[] {
    return [...(this.#values.get('set-cookie') ?? [])];
  }
  has(name: unknown): boolean {
    return this.#values.has(toName(name));
  }

  #pairsOf(name: string): Pair[] {
    const values = this.#values.get(name)!;
    return name === 'set-cookie' ? values.map((value) => [name, value]) : [[name, values.join(separatorOf(name))]];
  }
  static {
    definePairIterator<Headers>(this, (headers) => {
      return (headers.#sorted ??= [...headers.#values.keys()].sort().flatMap((name) => headers.#pairsOf(name)));
    });
  }
}
defineInterface(Headers);
