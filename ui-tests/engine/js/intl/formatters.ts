/** The formatters of `Intl`, and the `toLocale...` methods. `english/` does what it can, and FormatJS the rest. */

import { words } from '../idl/interface';
import { loadModule } from '../idl/lazy';
import { tab } from '../web/tab';
import * as dates from './english/date-format';
import * as numbers from './english/number-format';
import * as plurals from './english/plural-rules';
import type * as formatjs from './formatjs';
import { asService, chooseLocale, getCanonicalLocales, type Options } from './locales';

type Formatter = formatjs.Formatter;
type Service = new (locales?: unknown, options?: Options) => Formatter;

/** Its methods return undefined for what they leave to FormatJS. */
interface Backends {
  english?: Formatter;
  full(): Formatter;
}

const MAX_CACHED = 500;
const cache = new Map<string, Backends>();

const library = (): typeof formatjs => loadModule('intl/formatjs.ts');

function englishFor(service: formatjs.Service, options: Options): object | undefined {
  if (service === 'NumberFormat' && numbers.coversNumbers(options)) return new numbers.NumberFormat(options);
  if (service === 'DateTimeFormat' && dates.coversDates(options)) return new dates.DateTimeFormat(options);
  if (service === 'PluralRules' && plurals.coversPlurals(options)) return new plurals.PluralRules(options);
  return undefined;
}

/** Formatters hold no state, and apps make the same ones in every render. */
function backendsOf(service: formatjs.Service, locales: unknown, given: Options | undefined): Backends {
  if (given === null) throw new TypeError('the options are null');
  const options: Options = {};
  for (const key in given) if (given[key] !== undefined && typeof given[key] !== 'object') options[key] = given[key];
  if (service === 'DateTimeFormat') options.timeZone ??= tab.timeZone;
  const requested = getCanonicalLocales(locales);
  const key = `${service} ${requested} ${tab.locale} ${JSON.stringify(options, (_, value) => (typeof value === 'bigint' ? `${value}` : value))}`;
  const known = cache.get(key);
  if (known) return known;
  const locale = chooseLocale(requested);
  const english = locale === 'en-US' || locale === 'en' ? (englishFor(service, options) as Formatter) : undefined;
  // Without a built-in formatter FormatJS's is made at once, so that the constructor refuses wrong options.
  let full = english ? undefined : library().createFormatter(service, requested, options);
  const backends = { english, locale, full: () => (full ??= library().createFormatter(service, requested, options)) };
  if (cache.size >= MAX_CACHED) cache.clear();
  cache.set(key, backends);
  return backends;
}

/** The built-in dates are those of the years that have four digits. */
const isUsualTime = (time: number): boolean => time >= Date.UTC(1000, 0) && time < Date.UTC(10_000, 0);

function defineService(service: formatjs.Service, methods: string): Service {
  const instances = new WeakMap<object, Backends & { locale?: string }>();
  const call = (instance: object, method: string, given: unknown[]): unknown => {
    const backends = instances.get(instance);
    if (!backends) throw new TypeError(`Intl.${service}.prototype.${method} was called on another kind of object`);
    const takesDate = service === 'DateTimeFormat' && (method === 'format' || method === 'formatToParts');
    const args = takesDate ? [given[0] === undefined ? Date.now() : Number(given[0])] : given;
    // Text and BigInts can have more digits than a number.
    const isUsual = takesDate
      ? isUsualTime(args[0] as number)
      : typeof args[0] !== 'bigint' && `${args[0]}`.length < (typeof args[0] === 'string' ? 16 : Infinity);
    const result = isUsual ? backends.english?.[method]?.(...args) : undefined;
    if (result && method === 'resolvedOptions' && service !== 'PluralRules')
      return { ...result, locale: backends.locale };
    return result ?? backends.full()[method]!(...args);
  };
  class Instance {
    constructor(locales?: unknown, options?: Options) {
      instances.set(this, backendsOf(service, locales, options));
    }
    static supportedLocalesOf(locales: unknown): string[] {
      return library().supportedLocales(service, locales);
    }
  }
  for (const method of [...words(methods), 'resolvedOptions']) {
    const isBound = method === 'format' && (service === 'NumberFormat' || service === 'DateTimeFormat');
    const bound = {
      get(this: object): unknown {
        return (value: unknown) => call(this, method, [value]);
      },
    };
    const plain = {
      value(this: object, ...args: unknown[]): unknown {
        return call(this, method, args);
      },
      writable: true,
    };
    Object.defineProperty(Instance.prototype, method, { ...(isBound ? bound : plain), configurable: true });
  }
  return asService(Instance, service) as unknown as Service;
}

export const DateTimeFormat = defineService('DateTimeFormat', 'format formatToParts formatRange formatRangeToParts');
export const DisplayNames = defineService('DisplayNames', 'of');
export const DurationFormat = defineService('DurationFormat', 'format formatToParts');
export const ListFormat = defineService('ListFormat', 'format formatToParts');
export const NumberFormat = defineService('NumberFormat', 'format formatToParts formatRange formatRangeToParts');
export const PluralRules = defineService('PluralRules', 'select selectRange');
export const RelativeTimeFormat = defineService('RelativeTimeFormat', 'format formatToParts');

function dateMethod(defaults: dates.DateOptions, refused?: string) {
  return function (this: Date, locales?: unknown, options?: Options): unknown {
    if (Number.isNaN(this.getTime())) return 'Invalid Date';
    if (refused && options?.[refused] !== undefined) throw new TypeError(`Invalid option : ${refused}`);
    return new DateTimeFormat(locales, dates.withDefaults(options, defaults)).format!(this);
  };
}

export const toLocaleString = dateMethod({ ...dates.DATE_FIELDS, ...dates.TIME_FIELDS });
export const toLocaleDateString = dateMethod(dates.DATE_FIELDS, 'timeStyle');
export const toLocaleTimeString = dateMethod(dates.TIME_FIELDS, 'dateStyle');

export function numberToLocaleString(this: number | bigint, locales?: unknown, options?: Options): unknown {
  return new NumberFormat(locales, options).format!(this.valueOf());
}

type Localizable = { toLocaleString(...args: unknown[]): string } | null | undefined;

export function arrayToLocaleString(this: Localizable[], locales?: unknown, options?: Options): string {
  return Array.from(this, (item) => item?.toLocaleString(locales, options) ?? '').join(',');
}
