/** `location` and `history`, within the one page that the host ever shows. */

import { current, ORIGIN } from '../dom/current';
import { fire } from '../dom/event-target';
import { HashChangeEvent, PopStateEvent } from '../dom/events';
import { layoutState } from '../layout/flush';
import { queueTask } from '../loop/tasks';
import { native } from '../native';
import { structuredClone } from './clone';
import { URL, URL_PARTS, type UrlParts } from './url';

const entries: { href: string; state: unknown }[] = [{ href: current.href, state: null }];
let position = 0;

function record(href: string, state: unknown, replace: boolean): void {
  if (replace) entries[position] = { href, state };
  else entries.splice(++position, Infinity, { href, state });
  current.href = href;
}

function update(state: unknown, url: unknown, replace: boolean): void {
  const { href, origin } = new URL(url ?? current.href, current.href);
  if (origin !== ORIGIN) throw new DOMException(`history cannot move to another origin: ${href}`, 'SecurityError');
  record(href, structuredClone(state ?? null), replace);
}

const withoutHash = (href: string): string => href.split('#')[0];

function announce(oldURL: string): void {
  const newURL = current.href;
  layoutState.dirty = true;
  fire(current.window, new PopStateEvent('popstate', { state: history.state }));
  if (oldURL === newURL || withoutHash(oldURL) !== withoutHash(newURL)) return;
  queueTask(() => fire(current.window, new HashChangeEvent('hashchange', { oldURL, newURL })));
}

/** Follows a link. Only a fragment of this page can be reached. */
export function navigate(url: unknown, replace: boolean): void {
  const [from, to] = [current.href, URL.parse(url, current.href)];
  if (!to?.href.includes('#') || withoutHash(to.href) !== withoutHash(from)) {
    return native.log(`navigation to ${String(url)} was not followed: the host stays on this page`.toWellFormed());
  }
  record(to.href, null, replace || to.href === from);
  current.document.getElementById(to.hash.slice(1))?.scrollIntoView();
  announce(from);
}

export const history = {
  scrollRestoration: 'auto',
  get length(): number {
    return entries.length;
  },
  get state(): unknown {
    return entries[position].state;
  },
  pushState: (state: unknown, _unused: string, url?: unknown): void => update(state, url, false),
  replaceState: (state: unknown, _unused: string, url?: unknown): void => update(state, url, true),
  back: (): void => history.go(-1),
  forward: (): void => history.go(1),
  go(delta = 0): void {
    queueTask(() => {
      if (delta === 0 || !entries[position + delta]) return;
      const from = current.href;
      current.href = entries[(position += delta)].href;
      announce(from);
    });
  },
};

const methods = {
  assign: (url: unknown): void => navigate(url, false),
  replace: (url: unknown): void => navigate(url, true),
  reload: (): void => native.log('location.reload() was not followed: the host stays on this page'),
  toString: (): string => current.href,
};
export const location = methods as typeof methods & UrlParts;

for (const part of [...URL_PARTS, 'origin'] as const) {
  Object.defineProperty(location, part, {
    enumerable: true,
    get: (): string => new URL(current.href)[part],
    set: (value: string): void =>
      navigate(part === 'href' ? value : Object.assign(new URL(current.href), { [part]: value }), false),
  });
}
