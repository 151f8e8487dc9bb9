/** `location` and `history`: https://html.spec.whatwg.org/multipage/nav-history-apis.html */

import { current, ORIGIN } from '../dom/current';
import { fire } from '../dom/event-target';
import { HashChangeEvent, PopStateEvent } from '../dom/events';
import { scrollToFragment } from '../html/pseudo-classes';
import { stateChanged } from '../html/steps';
import { fail, isObject, toUSVString } from '../idl/convert';
import { defineInterface, INTERNAL, requireInternal } from '../idl/interface';
import { loadModule } from '../idl/lazy';
import { queueTask } from '../loop/tasks';
import { native } from '../native';
import type * as clone from './clone';
import { type HistoryEntry, type Navigation, tab } from './tab';
import { pageOrigin, parseInPage, parseUrl, URL_PARTS, type UrlParts, withoutHash } from './url';

const entry = (): HistoryEntry => tab.entries[tab.position];

function record(next: HistoryEntry, replace: boolean): void {
  // A runner may have given the page another address than the one it began with.
  entry().href = current.href;
  if (replace) tab.entries[tab.position] = next;
  else tab.entries.splice(++tab.position, Infinity, next);
}

function cloneState(state: unknown): unknown {
  return isObject(state) ? loadModule<typeof clone>('web/clone.ts').structuredClone(state) : state;
}

function update(state: unknown, url: unknown, replace: boolean): void {
  const to = url === undefined || url === null || url === '' ? parseUrl(current.href) : parseInPage(url);
  if (to?.origin !== pageOrigin()) fail('SecurityError', `history cannot move to another origin: ${to?.href ?? url}`);
  record({ href: to.href, state: cloneState(state ?? null), page: entry().page }, replace);
  current.href = to.href;
}

function announce(oldURL: string): void {
  const newURL = (current.href = entry().href);
  // `:target` may match another element.
  if (current.document.documentElement) stateChanged(current.document.documentElement);
  fire(current.window, new PopStateEvent('popstate', { state: entry().state }));
  if (oldURL === newURL || withoutHash(oldURL) !== withoutHash(newURL)) return;
  queueTask(() => fire(current.window, new HashChangeEvent('hashchange', { oldURL, newURL })));
}

function load(href: string, navigation: Navigation): void {
  if (tab.load) tab.load(navigation);
  else native.log(`navigation to ${href} was not followed: only a test script's page can load another`);
}

/** Whether the app has a page there. Its `index.html` answers for every path that is no file, as in Vite. */
export function isPage(href: string): boolean {
  if (!href.startsWith(`${ORIGIN}/`)) return false;
  return /\.html?$/.test(href.split(/[?#]/, 1)[0]) || native.readAsset(href) === undefined;
}

/** Follows a link. Pages of other origins cannot be reached. */
export function navigate(url: unknown, replace: boolean): void {
  const from = current.href;
  const { href } = parseInPage(url) ?? fail('SyntaxError', `'${url}' is not a valid URL`);
  if (href.includes('#') && withoutHash(href) === withoutHash(from)) {
    record({ href, state: null, page: entry().page }, replace || href === from);
    current.href = href;
    scrollToFragment();
    announce(from);
  } else if (isPage(href)) {
    const commit = (): void => record({ href, state: null, page: tab.pagesLoaded }, replace || href === from);
    load(href, { type: 'navigate', commit });
  } else if (!href.startsWith('javascript:')) {
    native.log(`navigation to ${href} was not followed: it is no page of the app`);
  }
}

function reload(): void {
  load(current.href, { type: 'reload', commit(): void {} });
}

function traverse(delta: number): void {
  const position = tab.position + delta;
  const to = tab.entries[position] as HistoryEntry | undefined;
  if (!to) return;
  if (delta === 0) return reload();
  if (to.page !== entry().page) return load(to.href, { type: 'back_forward', commit: () => (tab.position = position) });
  tab.position = position;
  announce(current.href);
}

export class History {
  #scrollRestoration = 'auto';

  constructor(key?: unknown) {
    requireInternal(key);
  }
  get length(): number {
    return tab.entries.length;
  }
  get state(): unknown {
    return entry().state;
  }
  get scrollRestoration(): string {
    return this.#scrollRestoration;
  }
  set scrollRestoration(mode: string) {
    if (mode === 'auto' || mode === 'manual') this.#scrollRestoration = mode;
  }
  pushState(state: unknown, _unused: string, url?: unknown): void {
    update(state, url, false);
  }
  replaceState(state: unknown, _unused: string, url?: unknown): void {
    update(state, url, true);
  }
  go(delta = 0): void {
    queueTask(() => traverse(delta | 0));
  }
  back(): void {
    queueTask(() => traverse(-1));
  }
  forward(): void {
    queueTask(() => traverse(1));
  }
}
defineInterface(History);

export class Location {
  constructor(key?: unknown) {
    requireInternal(key);
  }
}
defineInterface(Location);

let parsed: UrlParts | undefined;

function parts(): UrlParts {
  return parsed?.href === current.href ? parsed : (parsed = parseUrl(current.href)!);
}

function setPart(part: string, value: unknown): void {
  const text = toUSVString(value);
  if (part === 'href') return navigate(text, false);
  const href = native.setUrlPart(current.href, part, part === 'hash' ? text || '#' : text);
  if (part !== 'hash' || withoutHash(href) + parts().hash.replace(/^$/, '#') !== href) navigate(href, false);
}

/** Its members are its own properties, as the standard has it. */
function createLocation(): UrlParts & { reload(): void } {
  const members = {
    assign: (url: unknown): void => navigate(url, false),
    replace: (url: unknown): void => navigate(url, true),
    reload,
    toString: (): string => current.href,
  };
  const result = Object.assign(new Location(INTERNAL), members);
  for (const part of [...URL_PARTS, 'origin'] as const) {
    if (part === 'username' || part === 'password') continue;
    const set = part === 'origin' ? undefined : (value: unknown): void => setPart(part, value);
    Object.defineProperty(result, part, { get: () => parts()[part], set, enumerable: true, configurable: true });
  }
  return result as typeof result & UrlParts;
}

export const history = new History(INTERNAL);
export const location = createLocation();
