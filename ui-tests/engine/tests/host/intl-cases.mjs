// Calls whose results the host and Node must agree on. Each function returns a line for each call.

const TIMES = [Date.UTC(2025, 0, 5, 0, 7, 9), Date.UTC(1999, 6, 31, 15, 30)];
const NUMBERS = [0, -0.004, 1, 1.005, -1234.5678, 999_950, 12_345_678, 1e21, NaN];

function line(label, read) {
  try {
    return `${JSON.stringify(label)}: ${JSON.stringify(read())}`;
  } catch (error) {
    return `${JSON.stringify(label)}: ${error.name}`;
  }
}

const each = (locales, options, read) =>
  locales.flatMap((locale) => options.map((option) => line([locale, option], () => read(locale, option))));
const numbers = (locale, options) => NUMBERS.map(new Intl.NumberFormat(locale, options).format);
const dates = (locale, options) => TIMES.map(new Intl.DateTimeFormat(locale, options).format);

const NUMBER_OPTIONS = [
  {},
  { style: 'percent', minimumFractionDigits: 1 },
  { style: 'currency', currency: 'EUR' },
  { style: 'currency', currency: 'JPY', signDisplay: 'always' },
  { style: 'currency', currency: 'USD', maximumFractionDigits: 0 },
  { useGrouping: false, minimumIntegerDigits: 2 },
];
const COMPACT = [{ notation: 'compact' }, { notation: 'compact', maximumFractionDigits: 1 }];
const DATE_OPTIONS = [
  {},
  { dateStyle: 'full' },
  { dateStyle: 'long', timeStyle: 'short' },
  { dateStyle: 'medium', timeStyle: 'medium' },
  { dateStyle: 'short' },
  { month: 'long', year: 'numeric' },
  { month: 'short', day: 'numeric' },
  { weekday: 'long' },
  { weekday: 'short', month: 'short', day: 'numeric', year: 'numeric' },
  { year: 'numeric', month: '2-digit', day: '2-digit' },
  { hour: 'numeric', minute: '2-digit' },
  { hour: '2-digit', minute: '2-digit', second: '2-digit', hour12: false },
  { month: 'long', day: 'numeric', hour: 'numeric', minute: 'numeric' },
];
const WORDS = ['z', 'Ä', 'a', 'A', 'å', 'item 10', 'item 9', 'ch', 'cz', '_b', 'ß', 'ss'];

export function builtIn() {
  const english = [undefined, 'en', ['xx', 'en-US']];
  const collations = [{}, { numeric: true }, { sensitivity: 'base' }, { caseFirst: 'upper' }];
  const text = 'Hi, 👩‍👩‍👧! It’s 3.5 km. Go';
  return [
    ...each(english, [...NUMBER_OPTIONS, ...COMPACT], numbers),
    ...each(english, DATE_OPTIONS, dates),
    ...each(['en'], NUMBER_OPTIONS, (...args) => new Intl.NumberFormat(...args).resolvedOptions()),
    ...each(['en'], DATE_OPTIONS, (...args) => Intl.DateTimeFormat(...args).resolvedOptions()),
    ...each(['en'], DATE_OPTIONS.slice(0, 9), (...args) => new Date(TIMES[0]).toLocaleString(...args)),
    ...each(['en'], [{}, { type: 'ordinal' }], (...args) =>
      [0, 1, 2, 3, 11, 22].map((count) => new Intl.PluralRules(...args).select(count)),
    ),
    ...each(['en', 'sv', 'cs', 'de-u-co-phonebk'], collations, (...args) =>
      WORDS.toSorted((a, b) => a.localeCompare(b, ...args)),
    ),
    ...each(['en'], ['grapheme', 'word', 'sentence'], (locale, granularity) => [
      ...new Intl.Segmenter(locale, { granularity }).segment(text),
    ]),
    ...['EN-us', 'iw', 'zh-hant-tw', 'en_US', ''].map((tag) => line(tag, () => Intl.getCanonicalLocales(tag))),
  ];
}

export function locales() {
  const tags = [['de-DE', 'en-US'], 'en-GB', 'fr', 'ja-JP', 'zh-TW', 'ar-EG', 'pt-BR', 'en-IN', 'ru'];
  const rareNumbers = [
    { style: 'unit', unit: 'kilometer-per-hour', unitDisplay: 'long' },
    { style: 'currency', currency: 'CHF', currencyDisplay: 'name' },
    { style: 'currency', currency: 'USD', currencySign: 'accounting' },
    { notation: 'scientific' },
    { maximumSignificantDigits: 3, roundingMode: 'floor' },
    { signDisplay: 'exceptZero' },
    { style: 'currency' },
    { minimumFractionDigits: 200 },
  ];
  const rareDates = [
    { timeZone: 'Asia/Tokyo', dateStyle: 'medium', timeStyle: 'short' },
    { timeZone: 'America/Los_Angeles', hour: 'numeric', timeZoneName: 'short' },
    { timeZone: 'Europe/Berlin', timeStyle: 'full' },
    { minute: '2-digit', second: '2-digit', fractionalSecondDigits: 2 },
    { year: 'numeric', era: 'short' },
    { weekday: 'short', day: 'numeric' },
    { month: 'narrow' },
    { timeZone: 'Nowhere/Land' },
  ];
  const few = ['en-US', 'de', 'ru'];
  return [
    ...each(tags, [...NUMBER_OPTIONS.slice(0, 3), COMPACT[0]], numbers),
    ...each(tags, DATE_OPTIONS, dates),
    ...each(few, rareNumbers, numbers),
    ...each(few, rareDates, dates),
    ...each(few, [{ dateStyle: 'medium' }], (...args) =>
      new Intl.DateTimeFormat(...args).formatRange(TIMES[0], TIMES[0] + 3e8),
    ),
    ...each(tags, [{}], (locale) => [0, 1, 1.5, 2, 5, 21].map((count) => new Intl.PluralRules(locale).select(count))),
    ...each(tags, [{ numeric: 'auto' }], (...args) =>
      [-1, 3].map((days) => new Intl.RelativeTimeFormat(...args).format(days, 'day')),
    ),
    ...each(tags, [{ type: 'disjunction' }], (...args) => new Intl.ListFormat(...args).format(['a', 'b', 'c'])),
    ...each(few, [{ type: 'region' }], (...args) => new Intl.DisplayNames(...args).of('JP')),
    ...each(few, [{ style: 'long' }], (...args) => new Intl.DurationFormat(...args).format({ hours: 1, minutes: 5 })),
    ...each(tags.slice(1), [{}], (locale) => new Intl.DateTimeFormat(locale).resolvedOptions().locale),
    line('Locale', () => [new Intl.Locale('zh-TW').maximize().toString(), new Intl.Locale('ar').getTextInfo()]),
    line('supported', () => Intl.NumberFormat.supportedLocalesOf(['de-AT', 'xx'])),
    line('bigint', () => (2n ** 70n).toLocaleString()),
  ];
}

/** The starts of the lines for which FormatJS has other CLDR data than Node 24, whose version is 48. */
export const OTHER_DATA = [
  '["ja-JP",{"notation":"compact"}]',
  '["zh-TW",{"dateStyle":"long","timeStyle"',
  '["zh-TW",{"dateStyle":"medium","timeStyle"',
  '["en-IN",{"dateStyle":"long","timeStyle"',
  '["en-IN",{"dateStyle":"medium","timeStyle"',
  '["en-IN",{"weekday":"short","month"',
  '["en-IN",{"hour":"numeric"',
  '["en-IN",{"month":"long","day":"numeric","hour"',
  '["ru",{"dateStyle":"medium"}]',
];

export function localTime() {
  const texts = [
    '2025-07-01',
    '2025-07-01T10:00',
    '2025-07-01T10:00Z',
    '2025-07-01T10:00+02:00',
    'July 1, 2025',
    '7/1/2025 10:00 PM',
  ];
  const skippedAndRepeated = [
    [2025, 2, 9, 2, 30],
    [2025, 10, 2, 1, 30],
    [2025, 0],
  ];
  return [...[...texts, ...TIMES, NaN].map((one) => [one]), ...skippedAndRepeated].map((args) =>
    line(args, () => {
      const date = new Date(...args);
      const read = [
        +date,
        date.getHours(),
        date.getDay(),
        date.getTimezoneOffset(),
        String(date),
        date.toLocaleString(),
      ];
      return [...read, date.setMonth(11), date.setHours(0, 0, 0, 0)];
    }),
  );
}
