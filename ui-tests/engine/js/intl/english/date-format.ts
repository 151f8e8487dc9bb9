/** Dates and times in US English, for the Gregorian calendar in UTC. */

import { type Accepted, accepts, joinParts, type Part } from './options';

type Field = 'weekday' | 'year' | 'month' | 'day' | 'hour' | 'minute' | 'second' | 'timeZoneName';
export type DateOptions = Partial<Record<Field | 'dateStyle' | 'timeStyle' | 'timeZone' | 'hourCycle', string>> & {
  hour12?: boolean;
};

const MONTHS = 'January February March April May June July August September October November December'.split(' ');
const WEEKDAYS = 'Sunday Monday Tuesday Wednesday Thursday Friday Saturday'.split(' ');

export const DATE_FIELDS: DateOptions = { year: 'numeric', month: 'numeric', day: 'numeric' };
export const TIME_FIELDS: DateOptions = { hour: 'numeric', minute: 'numeric', second: 'numeric' };

const DATE_STYLES: Record<string, DateOptions> = {
  full: { ...DATE_FIELDS, weekday: 'long', month: 'long' },
  long: { ...DATE_FIELDS, month: 'long' },
  medium: { ...DATE_FIELDS, month: 'short' },
  short: { ...DATE_FIELDS, year: '2-digit' },
};
const TIME_STYLES: Record<string, DateOptions> = {
  full: { ...TIME_FIELDS, timeZoneName: 'long' },
  long: { ...TIME_FIELDS, timeZoneName: 'short' },
  medium: TIME_FIELDS,
  short: { hour: 'numeric', minute: 'numeric' },
};

const hasDate = (options: DateOptions): boolean =>
  Boolean(options.weekday ?? options.year ?? options.month ?? options.day);
const hasTime = (options: DateOptions): boolean => Boolean(options.hour ?? options.minute ?? options.second);

/** Fills in the fields that show when the options ask for none of their kind. */
export function withDefaults(options: DateOptions = {}, defaults: DateOptions): DateOptions {
  const asked = (hasDate(defaults) && hasDate(options)) || (hasTime(defaults) && hasTime(options));
  return asked || options.dateStyle || options.timeStyle ? options : { ...options, ...defaults };
}

const digits = (value: number, style?: string): string =>
  style === '2-digit' ? String(value % 100).padStart(2, '0') : String(value);
const word = (name: string, style?: string): string =>
  name.slice(0, { long: Infinity, short: 3, narrow: 1 }[style ?? 'long']);

/** Joins the groups that have parts with a literal. */
function joined(separator: string, ...groups: Part[][]): Part[] {
  return groups
    .filter((group) => group.length > 0)
    .flatMap((group) => [{ type: 'literal', value: separator }, ...group])
    .slice(1);
}

const DIGITS = ['numeric', '2-digit'];
const ACCEPTED: Accepted = {
  weekday: ['long', 'short', 'narrow'],
  year: DIGITS,
  month: [...DIGITS, 'long', 'short'],
  day: DIGITS,
  hour: DIGITS,
  minute: DIGITS,
  second: DIGITS,
  hour12: [true, false],
  hourCycle: ['h12', 'h23'],
  dateStyle: Object.keys(DATE_STYLES),
  timeStyle: Object.keys(TIME_STYLES),
  timeZone: ['UTC'],
  calendar: ['gregory'],
  numberingSystem: ['latn'],
};

/** Only fields that follow each other: US English has patterns of its own for the rest. */
export function coversDates(options: DateOptions): boolean {
  const { weekday, year, month, day, hour, minute, second, dateStyle, timeStyle } = options;
  if (!accepts(ACCEPTED, options)) return false;
  if (dateStyle || timeStyle) return !hasDate(options) && !hasTime(options);
  const hasGap = (!month && day && (year || weekday)) || (weekday && !day && (month || year || hasTime(options)));
  return (
    !hasGap && !(!hour && hasTime(options)) && !(second && !minute) && !(hour && hasDate(options) && !(month && day))
  );
}

export class DateTimeFormat {
  _options: DateOptions;

  constructor(given: DateOptions) {
    const options = { ...given, ...DATE_STYLES[given.dateStyle ?? ''], ...TIME_STYLES[given.timeStyle ?? ''] };
    this._options = hasTime(options) ? options : withDefaults(options, DATE_FIELDS);
  }

  _field(type: Field, value: string): Part[] {
    return this._options[type] ? [{ type, value }] : [];
  }
  _date(date: Date): Part[] {
    const options = this._options;
    const named = ['long', 'short', 'narrow'].includes(options.month ?? '');
    const month = this._field(
      'month',
      named ? word(MONTHS[date.getUTCMonth()], options.month) : digits(date.getUTCMonth() + 1, options.month),
    );
    const day = this._field('day', digits(date.getUTCDate(), options.day));
    const year = this._field('year', digits(date.getUTCFullYear(), options.year));
    const calendar = named
      ? joined(options.day ? ', ' : ' ', joined(' ', month, day), year)
      : joined('/', month, day, year);
    return joined(', ', this._field('weekday', word(WEEKDAYS[date.getUTCDay()], options.weekday)), calendar);
  }
  _time(date: Date): Part[] {
    const { hour, minute, hour12, hourCycle, timeZoneName } = this._options;
    const [hours, twelve] = [date.getUTCHours(), hour12 ?? !hourCycle?.startsWith('h2')];
    const time = joined(
      ':',
      this._field('hour', twelve ? digits(hours % 12 || 12, hour) : digits(hours, '2-digit')),
      this._field('minute', digits(date.getUTCMinutes(), hour || this._options.second ? '2-digit' : undefined)),
      this._field('second', digits(date.getUTCSeconds(), minute ? '2-digit' : undefined)),
    );
    const period = hour && twelve ? [{ type: 'dayPeriod', value: hours < 12 ? 'AM' : 'PM' }] : [];
    return joined(
      ' ',
      time,
      period,
      this._field('timeZoneName', timeZoneName === 'long' ? 'Coordinated Universal Time' : 'UTC'),
    );
  }

  formatToParts(input: number): Part[] {
    const date = new Date(input);
    if (Number.isNaN(date.getTime())) throw new RangeError('Invalid time value');
    return joined(this._options.month === 'long' ? ' at ' : ', ', this._date(date), this._time(date));
  }
  format(time: number): string {
    return joinParts(this.formatToParts(time));
  }
  resolvedOptions(): object {
    const { hour, minute, second, weekday, year, month, day, hour12, hourCycle, dateStyle, timeStyle } = this._options;
    const twelve = hour12 ?? hourCycle !== 'h23';
    const padded = (field: unknown): unknown => field && '2-digit';
    const time = { hour: twelve ? hour : padded(hour), minute: padded(minute), second: padded(second) };
    const shown = dateStyle || timeStyle ? { dateStyle, timeStyle } : { weekday, year, month, day, ...time };
    return {
      locale: 'en-US',
      calendar: 'gregory',
      numberingSystem: 'latn',
      timeZone: 'UTC',
      ...(hour && { hourCycle: twelve ? 'h12' : 'h23', hour12: twelve }),
      ...Object.fromEntries(Object.entries(shown).filter(([, value]) => value)),
    };
  }
}
