/** Objects with indexed and named properties: https://webidl.spec.whatwg.org/#es-legacy-platform-objects */

import type { Interface } from './interface';

export interface Properties<T> {
  /** What the indexes stand for at this moment. */
  items?(target: T): ArrayLike<unknown>;
  /** One of the items, for a list that can find it without making them all. */
  item?(target: T, index: number): unknown;
  setItem?(target: T, index: number, value: unknown): void;
  /** Undefined for a name that is not supported. */
  named?(target: T, name: string): unknown;
  names?(target: T): Iterable<string>;
  /** With these two, names are enumerable and writable. */
  setNamed?(target: T, name: string, value: unknown): void;
  deleteNamed?(target: T, name: string): void;
  /** `[LegacyOverrideBuiltIns]`: a name hides a member of the prototype. */
  overrides?: boolean;
}

/** The array index that a key stands for, or -1. */
function indexOf(key: string): number {
  const first = key.charCodeAt(0);
  if (!(first <= 57 && first >= 48)) return -1;
  const index = +key >>> 0;
  return `${index}` === key && index !== 0xffffffff ? index : -1;
}

/** The handler for `new Proxy(instance, handler)`. Make one for each interface; its state must be in symbol slots. */
export function legacyHandler<T extends object>(properties: Properties<T>): ProxyHandler<T> {
  const { items, setItem, named, names, setNamed, deleteNamed, overrides } = properties;
  const item = properties.item ?? ((target: T, at: number): unknown => items!(target)[at]);
  const index = (key: string | symbol): number => (items && typeof key === 'string' ? indexOf(key) : -1);
  const visible = (target: T, key: string | symbol): unknown =>
    !named || typeof key !== 'string' || (overrides ? Object.hasOwn(target, key) : key in target)
      ? undefined
      : named(target, key);
  const own = (target: T, key: string | symbol): unknown => {
    const at = index(key);
    return at >= 0 ? item(target, at) : visible(target, key);
  };
  /** Returns whether the key is one that a setter takes. */
  const store = (target: T, key: string | symbol, value: unknown): boolean => {
    const at = index(key);
    if (at >= 0) setItem?.(target, at, value);
    else if (typeof key === 'string') setNamed?.(target, key, value);
    return at >= 0 ? Boolean(setItem) : typeof key === 'string' && Boolean(setNamed);
  };

  return {
    get(target, key, receiver): unknown {
      if (typeof key === 'string') {
        const at = items ? indexOf(key) : -1;
        if (at >= 0) return item(target, at);
        const value = named && visible(target, key);
        if (value !== undefined) return value;
      }
      return Reflect.get(target, key, receiver);
    },
    set(target, key, value, receiver): boolean {
      if (store(target, key, value)) return true;
      if (index(key) >= 0 && Object.getPrototypeOf(receiver) === Object.getPrototypeOf(target)) return false;
      return Reflect.set(target, key, value, receiver);
    },
    has: (target, key) => own(target, key) !== undefined || key in target,
    getOwnPropertyDescriptor(target, key): PropertyDescriptor | undefined {
      const value = own(target, key);
      if (value === undefined) return Reflect.getOwnPropertyDescriptor(target, key);
      const isItem = index(key) >= 0;
      const writable = Boolean(isItem ? setItem : setNamed);
      return { value, writable, enumerable: isItem || writable, configurable: true };
    },
    defineProperty(target, key, descriptor): boolean {
      if ('value' in descriptor && store(target, key, descriptor.value)) return true;
      if (index(key) >= 0) return false;
      if (named && typeof key === 'string' && !Object.hasOwn(target, key) && named(target, key) !== undefined) {
        return false;
      }
      return Reflect.defineProperty(target, key, descriptor);
    },
    deleteProperty(target, key): boolean {
      if (own(target, key) === undefined) return Reflect.deleteProperty(target, key);
      if (index(key) >= 0 || !deleteNamed) return false;
      deleteNamed(target, key as string);
      return true;
    },
    ownKeys(target): (string | symbol)[] {
      const keys = new Set<string | symbol>(Array.from(items?.(target) ?? [], (_, at) => `${at}`));
      for (const name of names?.(target) ?? []) {
        if (index(name) < 0 && visible(target, name) !== undefined) keys.add(name);
      }
      for (const key of Reflect.ownKeys(target)) keys.add(key);
      return [...keys];
    },
    preventExtensions: () => false,
  };
}

/** Makes a list iterable as an array is. With `declared`, it is `iterable<T>`, and has `forEach` and the like. */
export function defineIterable(type: Interface, declared = false): void {
  const { values, keys, entries, forEach } = Array.prototype;
  Object.defineProperty(type.prototype, Symbol.iterator, { value: values, writable: true, configurable: true });
  if (declared) Object.assign(type.prototype, { values, keys, entries, forEach });
}
