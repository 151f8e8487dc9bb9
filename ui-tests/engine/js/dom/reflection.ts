/** Properties that stand for attributes. */

import { native } from '../native';
import { current } from './current';
import type { Element } from './element';

/** Lists of property names. `name=attribute` is for an attribute that is not the name in lower case. */
type Reflected = Partial<Record<keyof typeof KINDS, string>>;

const store = (element: Element, name: string, value: unknown): void => element.setAttribute(name, value);

const KINDS = {
  strings: { read: (value: string | null): unknown => value ?? '', write: store },
  integers: { read: (value: string | null): unknown => Number.parseInt(value ?? '', 10) || 0, write: store },
  /** Integers that read as -1 when absent. */
  limits: { read: (value: string | null): unknown => Number.parseInt(value ?? '-1', 10), write: store },
  urls: { read: (value: string | null): unknown => (value === null ? '' : absoluteUrl(value)), write: store },
  booleans: {
    read: (value: string | null): unknown => value !== null,
    write: (element: Element, name: string, value: unknown): void => void element.toggleAttribute(name, Boolean(value)),
  },
};

/** A URL resolved against the page's, or the text as it is when it is no URL. */
export function absoluteUrl(text: string): string {
  const parts = native.parseUrl(text.toWellFormed(), current.href);
  return parts === undefined ? text : (JSON.parse(parts) as { href: string }).href;
}

export function reflect(owner: { prototype: Element }, lists: Reflected): void {
  for (const [kind, list] of Object.entries(lists)) {
    const { read, write } = KINDS[kind as keyof typeof KINDS];
    for (const entry of list.split(' ')) {
      const [property, attribute = property.toLowerCase()] = entry.split('=');
      Object.defineProperty(owner.prototype, property, {
        configurable: true,
        get(this: Element): unknown {
          return read(this._attributes.get(attribute) ?? null);
        },
        set(this: Element, value: unknown): void {
          write(this, attribute, value);
        },
      });
    }
  }
}

export function kebabCase(name: string): string {
  return name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
}

export function datasetOf(element: Element): Record<string, string | undefined> {
  const attribute = (key: string | symbol): string => `data-${kebabCase(String(key))}`;
  const read = (key: string | symbol): string | undefined => element.getAttribute(attribute(key)) ?? undefined;
  const keyOf = (name: string): string => name.slice(5).replace(/-[a-z]/g, (pair) => pair[1].toUpperCase());
  const traps: ProxyHandler<Record<string, string | undefined>> = {
    get: (_, key) => read(key),
    has: (_, key) => read(key) !== undefined,
    set: (_, key, value) => (element.setAttribute(attribute(key), value), true),
    deleteProperty: (_, key) => (element.removeAttribute(attribute(key)), true),
    ownKeys: () => [...element._attributes.keys()].filter((name) => name.startsWith('data-')).map(keyOf),
    getOwnPropertyDescriptor: (_, key) =>
      read(key) === undefined ? undefined : { value: read(key), enumerable: true, configurable: true, writable: true },
  };
  return new Proxy({}, traps);
}
