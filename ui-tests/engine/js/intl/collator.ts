/** `Intl.Collator` and `localeCompare`, over ICU4X: https://tc39.es/ecma402/#collator-objects */

import { native } from '../native';
import { tab } from '../web/tab';
import { asService, chooseLocale, knownLocales, oneOf, type Options, withoutExtensions } from './locales';

type Compare = (first: string, second: string) => number;

declare module '../native' {
  interface Natives {
    newCollator(tag: string, sensitivity: string, ignorePunctuation: boolean): Compare;
  }
}

export const Collator = asService(
  class {
    #resolved: object;
    #compare: Compare;

    constructor(locales?: unknown, options?: Options) {
      const locale = chooseLocale(locales);
      const keyword = (key: string): string | undefined => new RegExp(`-u.*-${key}\\b-?(\\w{3,})?`).exec(locale)?.[1];
      const resolved = {
        locale,
        usage: oneOf(options, 'usage', ['sort', 'search']) ?? 'sort',
        sensitivity: oneOf(options, 'sensitivity', ['base', 'accent', 'case', 'variant']) ?? 'variant',
        ignorePunctuation: Boolean(options?.ignorePunctuation),
        collation: `${options?.collation ?? keyword('co') ?? 'default'}`,
        numeric: Boolean(options?.numeric ?? (/-u.*-kn\b/.test(locale) && keyword('kn') !== 'false')),
        caseFirst: oneOf(options, 'caseFirst', ['upper', 'lower', 'false']) ?? keyword('kf') ?? 'false',
      };
      const collation = resolved.collation === 'default' ? '' : `-co-${resolved.collation}`;
      const caseFirst = resolved.caseFirst === 'false' ? '' : `-kf-${resolved.caseFirst}`;
      const tag = `${withoutExtensions(locale)}-u${collation}${caseFirst}-kn-${resolved.numeric}`;
      const compare = native.newCollator(tag, resolved.sensitivity, resolved.ignorePunctuation);
      this.#resolved = resolved;
      this.#compare = (first, second) => compare(`${first}`.toWellFormed(), `${second}`.toWellFormed());
    }
    static supportedLocalesOf(locales: unknown): string[] {
      return knownLocales(locales);
    }
    get compare(): Compare {
      return this.#compare;
    }
    resolvedOptions(): object {
      return { ...this.#resolved };
    }
  },
  'Collator',
);

/** A sort calls `localeCompare` many times with the same arguments. */
let last: { key: string; compare: Compare } | undefined;

export function localeCompare(this: string, other: string, locales?: unknown, options?: Options): number {
  const key = `${locales ?? tab.locale} ${options && JSON.stringify(options)}`;
  if (last?.key !== key) last = { key, compare: new Collator(locales, options).compare };
  return last.compare(this, other);
}
