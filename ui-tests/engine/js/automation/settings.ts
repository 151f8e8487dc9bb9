/** Gives the tab what a test's definition asks for, before the app loads. */

import type { TestDefinition } from '../../types/test';
import { applyTimeZone } from '../intl/install';
import { native } from '../native';
import { tab } from '../web/tab';
import { show, text } from './arguments';
import { addRoute, addSocketRoute, setDialogHandler } from './routes';

function refuse(what: string, value: unknown): never {
  throw new RangeError(`${what}, not ${show(value)}`);
}

export function configure({ routes = {}, webSockets = {}, onDialog, locale, timeZone }: TestDefinition): void {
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
