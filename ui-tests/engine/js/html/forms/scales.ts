/** The input types whose values are numbers, dates or times: https://html.spec.whatwg.org/#dates-and-times */

export interface Scale {
  /** NaN for text that is no valid value. */
  parse(text: string): number;
  /** The empty string for a number that no value stands for. */
  format(number: number): string;
  /** The number for one unit of the `step` attribute, and the default step in those units. */
  unit: number;
  step: number;
  base: number;
}

const DAY = 86_400_000;
const WEEK = 7 * DAY;
const NUMBER = /^-?(\d+|\d*\.\d+)([eE][-+]?\d+)?$/;

const pad = (number: number, length = 2): string => `${number}`.padStart(length, '0');

function utcDate(year: number, month: number, day: number): number {
  const date = new Date(0);
  date.setUTCFullYear(year, month - 1, day);
  return year > 0 && date.getUTCMonth() === month - 1 ? date.getTime() : NaN;
}

function parseDate(text: string): number {
  const [, year, month, day] = /^(\d{4,})-(\d\d)-(\d\d)$/.exec(text)?.map(Number) ?? [];
  return utcDate(year, month, day);
}

function formatDate(time: number): string {
  const date = new Date(Math.floor(time));
  return date.getUTCFullYear() > 0
    ? `${pad(date.getUTCFullYear(), 4)}-${pad(date.getUTCMonth() + 1)}-${pad(date.getUTCDate())}`
    : '';
}

function parseTime(text: string): number {
  const [, hours, minutes, seconds = '0'] = /^([01]\d|2[0-3]):([0-5]\d)(?::([0-5]\d(?:\.\d{1,3})?))?$/.exec(text) ?? [];
  return (Number(hours) * 60 + Number(minutes)) * 60_000 + Math.round(Number(seconds) * 1000);
}

function formatTime(time: number): string {
  return new Date(((Math.floor(time) % DAY) + DAY) % DAY)
    .toISOString()
    .slice(11, 23)
    .replace(/(:00)?\.000$/, '');
}

/** The Monday of the week that has 4 January in it. */
function firstWeekOf(year: number): number {
  const fourth = utcDate(year, 1, 4);
  return fourth - ((new Date(fourth).getUTCDay() + 6) % 7) * DAY;
}

function parseWeek(text: string): number {
  const [, year, week] = /^(\d{4,})-W(\d\d)$/.exec(text)?.map(Number) ?? [];
  const start = firstWeekOf(year) + (week - 1) * WEEK;
  return week > 0 && new Date(start + 3 * DAY).getUTCFullYear() === year ? start : NaN;
}

function formatWeek(time: number): string {
  const thursday = time + (3 - ((new Date(time).getUTCDay() + 6) % 7)) * DAY;
  const year = new Date(thursday).getUTCFullYear();
  return year > 0 ? `${pad(year, 4)}-W${pad(Math.floor((thursday - firstWeekOf(year)) / WEEK) + 1)}` : '';
}

function parseMonth(text: string): number {
  const date = new Date(parseDate(`${text}-01`));
  return (date.getUTCFullYear() - 1970) * 12 + date.getUTCMonth();
}

function parseDateTime(text: string): number {
  const [, date = '', time = ''] = /^([^T ]*)[T ](.*)$/.exec(text) ?? [];
  return parseDate(date) + parseTime(time);
}

const numeric: Scale = {
  parse: (text) => (NUMBER.test(text) && Number.isFinite(Number(text)) ? Number(text) + 0 : NaN),
  format: String,
  unit: 1,
  step: 1,
  base: 0,
};

export const SCALES: Record<string, Scale | undefined> = {
  number: numeric,
  range: numeric,
  date: { parse: parseDate, format: formatDate, unit: DAY, step: 1, base: 0 },
  month: {
    parse: parseMonth,
    format: (months) => formatDate(Date.UTC(1970, months)).slice(0, -3),
    unit: 1,
    step: 1,
    base: 0,
  },
  week: { parse: parseWeek, format: formatWeek, unit: WEEK, step: 1, base: -3 * DAY },
  time: { parse: parseTime, format: formatTime, unit: 1000, step: 60, base: 0 },
  'datetime-local': {
    parse: parseDateTime,
    format: (time) => formatDate(time) && `${formatDate(time)}T${formatTime(time)}`,
    unit: 1000,
    step: 60,
    base: 0,
  },
};
