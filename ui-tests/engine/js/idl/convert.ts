/** Converts arguments to WebIDL types: https://webidl.spec.whatwg.org/#es-type-mapping */

/** Throws if a call has too few arguments: `requireArguments(arguments.length, 1)`. */
export function requireArguments(given: number, required: number): void {
  if (given < required) throw new TypeError(`${required} argument(s) required, but only ${given} present`);
}

export function toDOMString(value: unknown): string {
  return `${value}`;
}

export function toUSVString(value: unknown): string {
  return `${value}`.toWellFormed();
}

export function toNullableString(value: unknown): string | null {
  return value === null || value === undefined ? null : `${value}`;
}

/** `[LegacyNullToEmptyString] DOMString`. */
export function toStringOrEmpty(value: unknown): string {
  return value === null ? '' : `${value}`;
}

export function toLong(value: unknown): number {
  return (value as number) | 0;
}

export function toUnsignedLong(value: unknown): number {
  return (value as number) >>> 0;
}

export function toDouble(value: unknown): number {
  const number = +(value as number);
  if (!Number.isFinite(number)) throw new TypeError('the value is not a finite number');
  return number;
}

export function toEnum<T extends string>(value: unknown, values: readonly T[]): T {
  const text = `${value}` as T;
  if (!values.includes(text)) throw new TypeError(`'${text}' is not one of: ${values.join(', ')}`);
  return text;
}

export function isObject(value: unknown): value is object {
  return (typeof value === 'object' && value !== null) || typeof value === 'function';
}

const EMPTY = Object.freeze({});

export function toDictionary<T extends object>(value: T | null | undefined): Partial<T> {
  if (value === undefined || value === null) return EMPTY;
  if (!isObject(value)) throw new TypeError('the options are not an object');
  return value;
}

export function toSequence<T>(value: unknown, convert: (item: unknown) => T): T[] {
  if (!isObject(value) || !(Symbol.iterator in value)) throw new TypeError('the value is not a sequence');
  return Array.from(value as Iterable<unknown>, (item) => convert(item));
}

export function toCallback<T>(value: T): T {
  if (typeof value !== 'function') throw new TypeError('the callback is not a function');
  return value;
}

/** Throws a `DOMException`. */
export function fail(name: string, message: string): never {
  throw new DOMException(message, name);
}
