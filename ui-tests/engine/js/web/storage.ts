/** Web storage and cookies. They start empty and last as long as the test. */

import { current } from '../dom/current';
import { fail, requireArguments } from '../idl/convert';
import { legacyHandler } from '../idl/indexed';
import { defineInterface, INTERNAL, requireInternal } from '../idl/interface';
import { tab } from './tab';
import { parseUrl, type UrlParts } from './url';

const ITEMS = Symbol('items');
/** Chromium's, for the keys and values of an area. */
const QUOTA = 5 << 20;

/** The keys of an area, until it changes, so that a loop over `key(index)` is linear. */
const keyLists = new WeakMap<object, string[]>();

const sizes = new WeakMap<object, number>();

export class Storage {
  declare [ITEMS]: Map<string, string>;

  constructor(key?: unknown) {
    requireInternal(key);
  }
  get length(): number {
    return this[ITEMS].size;
  }
  key(index: number): string | null {
    if (!keyLists.has(this[ITEMS])) keyLists.set(this[ITEMS], [...this[ITEMS].keys()]);
    return keyLists.get(this[ITEMS])![index >>> 0] ?? null;
  }
  getItem(key: unknown): string | null {
    return this[ITEMS].get(`${key}`) ?? null;
  }
  setItem(key: unknown, value: unknown): void {
    requireArguments(arguments.length, 2);
    store(this, `${key}`, value);
  }
  removeItem(key: unknown): void {
    remove(this, `${key}`);
  }
  clear(): void {
    keyLists.delete(this[ITEMS]);
    sizes.set(this[ITEMS], 0);
    this[ITEMS].clear();
  }
}
defineInterface(Storage);

function sizeWithout({ [ITEMS]: items }: Storage, key: string): number {
  const size = sizes.get(items) ?? [...items].flat().join('').length;
  return items.has(key) ? size - key.length - items.get(key)!.length : size;
}

function store(area: Storage, key: string, value: unknown): void {
  const text = `${value}`;
  const size = sizeWithout(area, key) + key.length + text.length;
  if (size > QUOTA) fail('QuotaExceededError', `the value of '${key}' exceeds the quota`);
  sizes.set(area[ITEMS], size);
  if (!area[ITEMS].has(key)) keyLists.delete(area[ITEMS]);
  area[ITEMS].set(key, text);
}

function remove(area: Storage, key: string): boolean {
  sizes.set(area[ITEMS], sizeWithout(area, key));
  keyLists.delete(area[ITEMS]);
  return area[ITEMS].delete(key);
}

/** A storage area whose items are also its properties. */
export function createStorage(items: Map<string, string>): Storage {
  const area = Object.defineProperty(new Storage(INTERNAL), ITEMS, { value: items, configurable: true });
  const handler = legacyHandler<Storage>({
    named: (_, name) => items.get(name),
    names: () => items.keys(),
    setNamed: store,
    deleteNamed: remove,
  });
  return new Proxy(area, handler);
}

/** Scripts neither see nor set the cookies that are `HttpOnly`. */
type Channel = 'http' | 'script';

type Address = Pick<UrlParts, 'hostname' | 'pathname'>;

/** A domain with a leading dot also stands for its subdomains. */
const isInDomain = (host: string, domain: string): boolean =>
  host === domain || (domain.startsWith('.') && `.${host}`.endsWith(domain));

/** https://www.rfc-editor.org/rfc/rfc6265#section-5.4 */
export function cookieHeader({ hostname, pathname: path }: Address, channel: Channel): string {
  return tab.cookies
    .filter((cookie) => isInDomain(hostname, cookie.domain))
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

export function storeCookie(text: string, { hostname, pathname: fromPath }: Address, channel: Channel): void {
  const [[first, second], ...rest] = text.split(';').map(splitAtEquals);
  if (!first && !second) return;
  const attributes = new Map(rest.map(([name, value]) => [name.toLowerCase(), value ?? '']));
  const maxAge = /^-?\d+$/.exec(attributes.get('max-age') ?? '');
  const date = Date.parse(attributes.get('expires') ?? '');
  const stated = attributes.get('domain')?.toLowerCase().replace(/^\./, '');
  const domain = stated && (stated !== hostname || hostname.includes('.')) ? `.${stated}` : hostname;
  if (!isInDomain(hostname, domain)) return;
  const cookie = {
    domain,
    name: second === undefined ? '' : first,
    value: second ?? first,
    path: attributes.get('path')?.startsWith('/') ? attributes.get('path')! : fromPath.replace(/\/[^/]*$/, '') || '/',
    expires: maxAge ? Date.now() + 1000 * Number(maxAge[0]) : Number.isNaN(date) ? Infinity : date,
    httpOnly: attributes.has('httponly'),
  };
  const at = tab.cookies.findIndex(
    (old) => old.name === cookie.name && old.domain === domain && old.path === cookie.path,
  );
  if (channel === 'script' && (cookie.httpOnly || tab.cookies[at]?.httpOnly)) return;
  tab.cookies[at < 0 ? tab.cookies.length : at] = cookie;
}

/** `document.cookie`. */
export const cookies = {
  read: (): string => cookieHeader(parseUrl(current.href)!, 'script'),
  write: (text: string): void => storeCookie(text, parseUrl(current.href)!, 'script'),
};
