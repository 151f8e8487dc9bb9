/** Loads FormatJS's classes, and gives each the CLDR data of a locale when that is first asked for. */

import { native } from '../native';
import { noteMissing } from '../web/missing';
import { loadPinned, type PackageSet, resolvePinned } from '../web/pinned';
import { tab } from '../web/tab';
import { knownLocales, type Options, withoutExtensions } from './locales';

export type Service =
  | 'DateTimeFormat'
  | 'DisplayNames'
  | 'DurationFormat'
  | 'ListFormat'
  | 'NumberFormat'
  | 'PluralRules'
  | 'RelativeTimeFormat';
export type Formatter = Record<string, ((...args: unknown[]) => unknown) | undefined>;

interface Library {
  new (locale: string, options?: Options): Formatter;
  __addLocaleData(data: { locale: string }): void;
  __addTZData(data: unknown): void;
}

const packageOf = (service: Service): string => `@formatjs/intl-${service.toLowerCase()}`;
/** Durations are made of numbers and lists, and have no data of their own. */
const dataPackageOf = (service: Service): string => packageOf(service === 'DurationFormat' ? 'ListFormat' : service);

const CALENDARS = ['gregory', 'iso8601'];
const REGIONAL_CALENDARS: Record<string, string> = { AF: 'persian', IR: 'persian', TH: 'buddhist' };

const libraries = new Map<Service, Library>();
const data = new Map<string, { locale: string }>();
const added = new Set<string>();
let hasTimeZones = false;

const intl = (): Options => Reflect.get(globalThis, 'Intl') as Options;

/** FormatJS looks for the classes that it builds on among the plain values of `Intl`, so these must be loaded. */
function loadProviders(): void {
  for (const name of ['getCanonicalLocales', 'DateTimeFormat', 'ListFormat', 'NumberFormat', 'PluralRules'])
    void intl()[name];
}

/** A package makes formatters of the default locale while it loads, and those must not need that package. */
function loadPackage<Exports>(set: PackageSet, name: string): Exports {
  const { locale, timeZone } = tab;
  Object.assign(tab, { locale: 'en-US', timeZone: 'UTC' });
  try {
    return loadPinned(set, name);
  } finally {
    Object.assign(tab, { locale, timeZone });
  }
}

function libraryOf(service: Service): Library {
  if (!libraries.has(service)) {
    loadProviders();
    // Its matching of locales needs this class too.
    loadLocale();
    const exports = loadPackage<Record<string, Library>>('intl', packageOf(service));
    libraries.set(service, exports[service] ?? exports.default);
  }
  return libraries.get(service)!;
}

/** Runs a file of data, which hands itself to a method of one of `Intl`'s classes, and returns that data. */
function readData<Data>(specifier: string, service: Service, method: string): Data {
  if (data.has(specifier)) return data.get(specifier) as Data;
  const scope = globalThis as unknown as Options;
  const real = scope.Intl;
  scope.Intl = { [service]: { [method]: (given: { locale: string }) => data.set(specifier, given) } };
  try {
    loadPinned('intl', specifier);
  } finally {
    scope.Intl = real;
  }
  return data.get(specifier) as Data;
}

/** The file of the nearest locale that has data. CLDR has none for `de-DE`, which is what `de` stands for. */
function dataFileOf(service: Service, tag: string): string | undefined {
  const [language, script, region] = native.likelyLocale(tag)!.split('-');
  const isUsualScript = native.likelyLocale(language)!.split('-')[1] === script;
  const names = [withoutExtensions(tag), `${language}-${script}-${region}`];
  names.push(...(isUsualScript ? [`${language}-${region}`] : [`${language}-${script}`]), language);
  // Only a missing file may be passed over, and not a failure to install.
  resolvePinned('intl', dataPackageOf(service));
  return names.map((name) => `${dataPackageOf(service)}/locale-data/${name}.js`).find(exists);
}

function exists(specifier: string): boolean {
  try {
    return Boolean(resolvePinned('intl', specifier));
  } catch {
    return false;
  }
}

export function supportedLocales(service: Service, locales: unknown): string[] {
  return knownLocales(locales).filter((tag) => /^en\b/.test(tag) || dataFileOf(service, tag));
}

/** FormatJS would use the Gregorian calendar in place of any other, and say nothing. */
function requireCalendar(locale: string, options?: Options): void {
  const usual = REGIONAL_CALENDARS[native.likelyLocale(locale)!.split('-')[2]] ?? 'gregory';
  const calendar = `${options?.calendar ?? /-u.*-ca-(\w+)/.exec(locale)?.[1] ?? usual}`;
  if (CALENDARS.includes(calendar)) return;
  throw new RangeError(`${noteMissing(`the ${calendar} calendar of Intl`)} is not supported by this host (${locale})`);
}

/** Corrects the two points in which V8 departs from CLDR's patterns. */
function likeV8(dates: Formatter, options: Options = {}): Formatter {
  const isBareHour = options.hour === 'numeric' && options.minute === '2-digit';
  const correct = (part: { type: string; value: string }): typeof part =>
    isBareHour && part.type === 'hour' ? { ...part, value: part.value.replace(/^0(?=\d)/, '') } : part;
  const formatToParts = (time: unknown) =>
    (dates.formatToParts!(time) as { type: string; value: string }[]).map(correct);
  return {
    formatToParts,
    // CLDR has had a narrow space before AM and PM since version 42.
    format: (time) =>
      formatToParts(time)
        .map(({ value }) => value)
        .join('')
        .replaceAll('\u202f', ' '),
    formatRange: dates.formatRange!.bind(dates),
    formatRangeToParts: dates.formatRangeToParts!.bind(dates),
    resolvedOptions: dates.resolvedOptions!.bind(dates),
  };
}

export function createFormatter(service: Service, locales: unknown, options?: Options): Formatter {
  const library = libraryOf(service);
  const locale = supportedLocales(service, locales)[0] ?? tab.locale;
  const name = withoutExtensions(locale);
  const file = dataFileOf(service, locale) ?? dataFileOf(service, 'en')!;
  if (service !== 'DurationFormat' && !added.has(`${service} ${name}`)) {
    library.__addLocaleData({ ...readData<object>(file, service, '__addLocaleData'), locale: name });
    added.add(`${service} ${name}`);
  }
  if (service === 'DateTimeFormat' && options?.timeZone !== 'UTC' && !hasTimeZones) {
    library.__addTZData(readData(`${packageOf(service)}/add-all-tz.js`, service, '__addTZData'));
    hasTimeZones = true;
  }
  if (service !== 'DateTimeFormat') return new library(locale, options);
  requireCalendar(locale, options);
  return likeV8(new library(locale, options), options);
}

/** Answers two questions that FormatJS would otherwise settle by making a formatter for every candidate. */
function answerProbes(): void {
  loadProviders();
  Object.assign(intl().DateTimeFormat as object, {
    [Symbol.for(`${packageOf('DateTimeFormat')}/availableCalendars`)]: () => CALENDARS,
    [Symbol.for(`${packageOf('DateTimeFormat')}/hasTimeZone`)]: (name: string) => Boolean(native.zoneName(name)),
  });
}

let Locale: (new () => object) | undefined;

export function loadLocale(): new () => object {
  if (Locale) return Locale;
  answerProbes();
  // The package looks into this property while it loads.
  const standIn = intl().Locale;
  intl().Locale = undefined;
  try {
    return (Locale = loadPackage<{ Locale: new () => object }>('apis', '@formatjs/intl-locale').Locale);
  } finally {
    intl().Locale = standIn;
  }
}

export function supportedValuesOf(key: unknown): unknown {
  answerProbes();
  return loadPackage<Formatter>('apis', '@formatjs/intl-supportedvaluesof').supportedValuesOf!(key);
}
