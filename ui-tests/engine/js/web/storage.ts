/** Web storage and cookies. They start empty and last as long as the test. */

import { current } from '../dom/current';
import { fail, requireArguments } from '../idl/convert';
import { legacyHandler } from '../idl/indexed';
import { defineInterface, INTERNAL, requireInternal } from '../idl/interface';
import { tab } from './tab';

const ITEMS = Symbol('items');
/** Chromium's quota for a whole area, applied here to each item. */
const MAX_ITEM_LENGTH = 5 << 20;

export class Storage {
  declare [ITEMS]: Map<string, string>;

  constructor(key?: unknown) {
    requireInternal(key);
  }
  get length(): number {
    return this[ITEMS].size;
  }
  key(index: number): string | null {
    return [...this[ITEMS].keys()][index >>> 0] ?? null;
  }
  getItem(key: unknown): string | null {
    return this[ITEMS].get(`${key}`) ?? null;
  }
  setItem(key: unknown, value: unknown): void {
    requireArguments(arguments.length, 2);
    store(this, `${key}`, value);
  }
  removeItem(key: unknown): void {
    this[ITEMS].delete(`${key}`);
  }
  clear(): void {
    this[ITEMS].clear();
  }
}
defineInterface(Storage);

function store(area: Storage, key: string, value: unknown): void {
  const text = `${value}`;
  if (text.length > MAX_ITEM_LENGTH) fail('QuotaExceededError', `the value of '${key}' exceeds the quota`);
  area[ITEMS].set(key, text);
}

/** A storage area whose items are also its properties. */
export function createStorage(items: Map<string, string>): Storage {
  const area = Object.defineProperty(new Storage(INTERNAL), ITEMS, { value: items, configurable: true });
  const handler = legacyHandler<Storage>({
    named: (_, name) => items.get(name),
    names: () => items.keys(),
    setNamed: store,
    deleteNamed: (_, name) => items.delete(name),
  });
  return new Proxy(area, handler);
}

/** Scripts neither see nor set the cookies that are `HttpOnly`. */
type Channel = 'http' | 'script';

/** The cookies for a path of the app's origin: https://www.rfc-editor.org/rfc/rfc6265#section-5.4 */
export function cookieHeader(path: string, channel: Channel): string {
  return tab.cookies
    .filter((cookie) => cookie.expires > Date.now() && (channel === 'http' || !cookie.httpOnly))
    .filter((cookie) => path === cookie.path || path.startsWith(cookie.path.replace(/\/?$/, '/')))
    .sort((a, b) => b.path.length - a.path.length)
    .map(({ name, value }) => (name ? `${name}=${value}` : value))
    .join('; ');
}

function splitAtEquals(text: string): [string, string | undefined] {
  const [, name, value] = /^([^=]*)(?:=(.*))?$/s.exec(text)!;
  return [name.trim(), value?.trim()];
}

export function storeCookie(text: string, fromPath: string, channel: Channel): void {
  const [[first, second], ...rest] = text.split(';').map(splitAtEquals);
  const attributes = new Map(rest.map(([name, value]) => [name.toLowerCase(), value ?? '']));
  const maxAge = /^-?\d+$/.exec(attributes.get('max-age') ?? '');
  const date = Date.parse(attributes.get('expires') ?? '');
  const cookie = {
    name: second === undefined ? '' : first,
    value: second ?? first,
    path: attributes.get('path')?.startsWith('/') ? attributes.get('path')! : fromPath.replace(/\/[^/]*$/, '') || '/',
    expires: maxAge ? Date.now() + 1000 * Number(maxAge[0]) : Number.isNaN(date) ? Infinity : date,
    httpOnly: attributes.has('httponly'),
  };
  const at = tab.cookies.findIndex(({ name, path }) => name === cookie.name && path === cookie.path);
  if (channel === 'script' && (cookie.httpOnly || tab.cookies[at]?.httpOnly)) return;
  tab.cookies[at < 0 ? tab.cookies.length : at] = cookie;
}

const pagePath = (): string => /^\w+:\/\/[^/]*([^?#]*)/.exec(current.href)![1];

/** `document.cookie`. */
export const cookies = {
  read: (): string => cookieHeader(pagePath(), 'script'),
  write: (text: string): void => storeCookie(text, pagePath(), 'script'),
};
