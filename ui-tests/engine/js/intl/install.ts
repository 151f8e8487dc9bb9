/** `Intl` and the `toLocale...` methods, which QuickJS lacks. Each is loaded when it is first used. */

import { words } from '../idl/interface';
import { defineLazy, loadModule } from '../idl/lazy';
import { standIn } from '../web/pinned';
import { tab } from '../web/tab';
import type * as formatjs from './formatjs';
import type * as localTime from './local-time';

const MEMBERS = {
  'intl/collator.ts': 'Collator',
  'intl/formatters.ts':
    'DateTimeFormat DisplayNames DurationFormat ListFormat NumberFormat PluralRules RelativeTimeFormat',
  'intl/locales.ts': 'getCanonicalLocales',
  'intl/segmenter.ts': 'Segmenter',
};

/** Gives a prototype a method that a module exports as a function of `this`. */
function defineMethod(prototype: object, name: string, path: string, exported = name): void {
  const { [name]: value } = {
    [name](this: unknown, ...args: unknown[]): unknown {
      return loadModule<Record<string, (...args: unknown[]) => unknown>>(path)[exported].apply(this, args);
    },
  };
  Object.defineProperty(prototype, name, { value, writable: true, configurable: true });
}

function createIntl(): object {
  const intl = Object.defineProperty({}, Symbol.toStringTag, { value: 'Intl', configurable: true });
  for (const [path, names] of Object.entries(MEMBERS)) {
    for (const name of words(names)) defineLazy(intl, name, () => loadModule(path)[name]);
  }
  // Fake timers copy all of `Intl`, so reading these two must not load FormatJS.
  const library = (): typeof formatjs => loadModule('intl/formatjs.ts');
  defineLazy(intl, 'Locale', () => standIn('Locale', () => library().loadLocale()));
  defineLazy(intl, 'supportedValuesOf', () => (key: unknown) => library().supportedValuesOf(key));
  return intl;
}

export function applyTimeZone(): void {
  if (tab.timeZone !== 'UTC') loadModule<typeof localTime>('intl/local-time.ts').useTimeZone(tab.timeZone);
}

export function installIntl(): void {
  defineLazy(globalThis, 'Intl', createIntl);
  for (const name of ['toLocaleString', 'toLocaleDateString', 'toLocaleTimeString']) {
    defineMethod(Date.prototype, name, 'intl/formatters.ts');
  }
  defineMethod(Number.prototype, 'toLocaleString', 'intl/formatters.ts', 'numberToLocaleString');
  defineMethod(BigInt.prototype, 'toLocaleString', 'intl/formatters.ts', 'numberToLocaleString');
  defineMethod(String.prototype, 'localeCompare', 'intl/collator.ts');
  defineMethod(Array.prototype, 'toLocaleString', 'intl/formatters.ts', 'arrayToLocaleString');
  applyTimeZone();
}
