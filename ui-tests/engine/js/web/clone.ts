/** `structuredClone`: https://html.spec.whatwg.org/multipage/structured-data.html */

import { EventTarget } from '../dom/event-target';
import { fail, isObject, requireArguments, toDictionary } from '../idl/convert';

type Constructor = new (...args: unknown[]) => object;
type Copies = Map<unknown, unknown>;

const ERRORS = ['EvalError', 'RangeError', 'ReferenceError', 'SyntaxError', 'TypeError', 'URIError'];

const globalClass = (name: string): Constructor => Reflect.get(globalThis, name) as Constructor;
/** Kinds are told apart by their tags, since a history entry's state may come from the realm of an earlier page. */
const kindOf = (value: unknown): string => Object.prototype.toString.call(value).slice(8, -1);

/** A copy of an object that has no other objects inside it, or undefined if it is of no such kind. */
function copyLeaf(value: object, kind: string, copies: Copies): object | undefined {
  if (ArrayBuffer.isView(value)) {
    const length = (value as Uint8Array).length ?? value.byteLength;
    return new (globalClass(kind))(copy(value.buffer, copies), value.byteOffset, length);
  }
  const fields = value as Record<string, unknown>;
  switch (kind) {
    case 'Boolean':
    case 'Number':
    case 'String':
    case 'BigInt':
      return Object(value.valueOf()) as object;
    case 'Date':
      return new Date(+value);
    case 'RegExp':
      return new RegExp(value as RegExp);
    case 'ArrayBuffer':
      return new Uint8Array(value as ArrayBuffer).slice().buffer;
    case 'Blob':
      return new (globalClass(kind))([value], value);
    case 'File':
      return new (globalClass(kind))([value], fields.name, value);
    case 'DOMException':
      return new DOMException(fields.message as string, fields.name as string);
    case 'DOMRect':
    case 'DOMRectReadOnly':
      return new (globalClass(kind))(fields.x, fields.y, fields.width, fields.height);
    default:
      return undefined;
  }
}

function copyError(error: Error, copies: Copies): Error {
  const result = new (globalClass(ERRORS.includes(error.name) ? error.name : 'Error'))(error.message) as Error;
  copies.set(error, result);
  result.stack = error.stack;
  if ('cause' in error) result.cause = copy(error.cause, copies);
  return result;
}

function copy(value: unknown, copies: Copies): unknown {
  if (typeof value === 'function' || typeof value === 'symbol') {
    fail('DataCloneError', `a ${typeof value} cannot be cloned`);
  }
  if (!isObject(value)) return value;
  if (copies.has(value)) return copies.get(value);
  const remember = <T>(result: T): T => {
    copies.set(value, result);
    return result;
  };
  const kind = kindOf(value);
  if (kind === 'Error') return copyError(value as Error, copies);
  if (kind === 'Map') {
    const map = remember(new Map());
    for (const [key, item] of value as Copies) map.set(copy(key, copies), copy(item, copies));
    return map;
  }
  if (kind === 'Set') {
    const set = remember(new Set());
    for (const item of value as Set<unknown>) set.add(copy(item, copies));
    return set;
  }
  const leaf = copyLeaf(value, kind, copies);
  if (leaf) return remember(leaf);
  const isPlatformObject = kind !== 'Object' && kind !== 'Array' && Object.hasOwn(globalThis, kind);
  if (isPlatformObject || value instanceof EventTarget) fail('DataCloneError', `a ${kind} cannot be cloned`);
  const result = remember(Array.isArray(value) ? new Array<unknown>(value.length) : {});
  for (const [key, item] of Object.entries(value)) {
    const property = { value: copy(item, copies), writable: true, enumerable: true, configurable: true };
    Object.defineProperty(result, key, property);
  }
  return result;
}

/** Buffers in `transfer` are detached. Ports and streams in it are passed on as they are. */
export function structuredClone<T>(value: T, options?: { transfer?: Iterable<unknown> }): T {
  requireArguments(arguments.length, 1);
  const transfer = [...(toDictionary(options).transfer ?? [])];
  const buffers = transfer.filter((item) => item instanceof ArrayBuffer);
  const moved = transfer.filter((item) => !(item instanceof ArrayBuffer));
  const result = copy(value, new Map(moved.map((item) => [item, item])));
  for (const buffer of buffers) buffer.transfer();
  return result as T;
}
