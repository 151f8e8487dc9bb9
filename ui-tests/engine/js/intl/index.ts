/** The `Intl` namespace and the `toLocale...` methods. QuickJS has neither. */

import { DATE_FIELDS, type DateOptions, DateTimeFormat, TIME_FIELDS, withDefaults } from './date-format';
import { LOCALE, type Locales, requireLocale } from './locale';
import { NumberFormat, type NumberOptions } from './number-format';

type CollatorOptions = { sensitivity?: string; numeric?: boolean };

const order = (a: string, b: string): number => Number(a > b) - Number(a < b);

/** Orders by letters, then by accents, then with lower case first. */
class Collator {
  _options: CollatorOptions;

  constructor(locales?: Locales, options: CollatorOptions = {}) {
    requireLocale(locales);
    this._options = options;
  }
  get compare(): (a: string, b: string) => number {
    const { sensitivity = 'variant', numeric } = this._options;
    const prepare = (text: string): string =>
      String(text)
        .normalize('NFD')
        .replace(/\d+/g, (run) => run.padStart(numeric ? 32 : 0, '0'));
    const bare = (text: string): string => text.replace(/[\u0300-\u036f]/g, '');
    return (first, second) => {
      const [a, b] = [prepare(first), prepare(second)];
      const accents =
        sensitivity === 'variant' || sensitivity === 'accent' ? order(a.toLowerCase(), b.toLowerCase()) : 0;
      const cases = sensitivity === 'variant' || sensitivity === 'case' ? order(bare(b), bare(a)) : 0;
      return order(bare(a).toLowerCase(), bare(b).toLowerCase()) || accents || cases;
    };
  }
  resolvedOptions(): object {
    return { locale: LOCALE, usage: 'sort', sensitivity: 'variant', ...this._options };
  }
}

class PluralRules {
  _ordinal: boolean;

  constructor(locales?: Locales, options: { type?: string } = {}) {
    requireLocale(locales);
    this._ordinal = options.type === 'ordinal';
  }
  select(count: number): string {
    if (!this._ordinal) return Math.abs(count) === 1 ? 'one' : 'other';
    return (Math.floor(count / 10) % 10 === 1 ? undefined : { 1: 'one', 2: 'two', 3: 'few' }[count % 10]) ?? 'other';
  }
}

/** These constructors also work without `new`. */
function callable<Class extends new (...args: never[]) => object>(Constructor: Class): Class {
  return new Proxy(Constructor, { apply: (Target, _, args) => new Target(...(args as never[])) });
}

export const Intl = {
  NumberFormat: callable(NumberFormat),
  DateTimeFormat: callable(DateTimeFormat),
  Collator: callable(Collator),
  PluralRules,
};

function dateMethod(defaults: DateOptions) {
  return function (this: Date, locales?: Locales, options?: DateOptions): string {
    return Number.isNaN(this.getTime())
      ? 'Invalid Date'
      : new DateTimeFormat(locales, withDefaults(options, defaults)).format(this);
  };
}

Object.assign(Date.prototype, {
  toLocaleString: dateMethod({ ...DATE_FIELDS, ...TIME_FIELDS }),
  toLocaleDateString: dateMethod(DATE_FIELDS),
  toLocaleTimeString: dateMethod(TIME_FIELDS),
});
Object.assign(Number.prototype, {
  toLocaleString(this: number, locales?: Locales, options?: NumberOptions): string {
    return new NumberFormat(locales, options).format(this);
  },
});
Object.assign(String.prototype, {
  localeCompare(this: string, other: string, locales?: Locales, options?: CollatorOptions): number {
    return new Collator(locales, options).compare(this, other);
  },
});
