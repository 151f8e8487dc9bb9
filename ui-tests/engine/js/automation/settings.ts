/** Gives the tab what a test's definition asks for, before the app loads. */

import type { TestDefinition } from '../../types/test';
import { loadModule } from '../idl/lazy';
import { applyTimeZone } from '../intl/install';
import { native } from '../native';
import type * as history from '../web/history';
import { tab } from '../web/tab';
import { oneOf, show, text, viewport } from './arguments';
import { page } from './pages';
import { addRoute, addSocketRoute, setDialogHandler } from './routes';

declare module '../native' {
  interface Natives {
    setColorScheme(dark: boolean): void;
  }
}

export const SETTINGS = ['viewport', 'url', 'routes', 'webSockets', 'onDialog', 'locale', 'timeZone', 'colorScheme'];

/** Media queries follow once the viewport is set again. */
export function setColorScheme(scheme: unknown): void {
  native.setColorScheme(oneOf('colorScheme', scheme, ['light', 'dark']) === 'dark');
}

function refuse(what: string, value: unknown): never {
  throw new RangeError(`${what}, not ${show(value)}`);
}

export function configure(test: TestDefinition): void {
  const { url, routes = {}, webSockets = {}, onDialog, locale, timeZone, colorScheme } = test;
  if (colorScheme !== undefined) setColorScheme(colorScheme);
  page().setViewport(viewport(test.viewport ?? page().current.viewport, 1));
  if (url !== undefined) loadModule<typeof history>('web/history.ts').history.replaceState(null, '', url);
  for (const [pattern, route] of Object.entries(routes)) addRoute(pattern, route);
  for (const [pattern, handler] of Object.entries(webSockets)) addSocketRoute(pattern, handler);
  if (onDialog !== undefined) setDialogHandler(onDialog);
  if (locale !== undefined) {
    const tag = native.canonicalLocale(text('locale', locale).toWellFormed());
    const isKnown = tag && !locale.includes('_') && native.likelyLocale(tag.split('-')[0])?.includes('-');
    tab.locale = isKnown ? tag : refuse('locale must be a language tag such as "de-DE"', locale);
  }
  if (timeZone !== undefined) {
    const name = native.zoneName(text('timeZone', timeZone).toWellFormed());
    tab.timeZone = name ?? refuse('timeZone must be an IANA name such as "Europe/Berlin"', timeZone);
    applyTimeZone();
  }
}
