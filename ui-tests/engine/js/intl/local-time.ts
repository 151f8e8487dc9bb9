/** Makes `Date` follow a time zone. QuickJS would ask the C library, whose zone is the process's and is UTC. */

import { words } from '../idl/interface';
import { native } from '../native';
import { dateArguments } from '../web/repeatable';
import { DateTimeFormat } from './formatters';

declare module '../native' {
  interface Natives {
    /** The zone's name as the IANA database spells it, if there is such a zone. */
    zoneName(name: string): string | undefined;
    /** A function from a time to the zone's offset from UTC then, both in milliseconds. */
    zoneOffsets(name: string): (time: number) => number;
  }
}

type Method = (this: Date, ...args: unknown[]) => unknown;

const DAY_MS = 86_400_000;
/** Text that states its zone, or is only a date in ISO form, means the same everywhere. */
const ABSOLUTE =
  /^([+-]\d\d)?\d{4}(-\d\d){0,2}$|\d\s*Z$|\b(GMT|UTC?|[ECMP][SD]T)\b|:\d\d(\.\d+)?\s*[+-]\d\d(:?\d\d)?\b/i;

export function useTimeZone(timeZone: string): void {
  const offsetAt = native.zoneOffsets(timeZone);
  const prototype = Date.prototype as unknown as Record<string, Method>;
  const { getTime, setTime, toDateString, toTimeString } = Date.prototype;
  const { parse, UTC } = Date;
  const RealDate = Date;

  /** The time at which the zone's clocks show what UTC's do at `wall`. Skipped and repeated hours take the earlier offset. */
  const fromWall = (wall: number): number => {
    const [before, after] = [offsetAt(wall - DAY_MS), offsetAt(wall + DAY_MS)];
    const offset = [before, after].find((each) => offsetAt(wall - each) === each) ?? before;
    return wall - offset;
  };
  /** A date whose fields in UTC are those of `date` in the zone. */
  const toWall = (date: Date): Date => new RealDate(getTime.call(date) + offsetAt(getTime.call(date)));
  const define = (name: string, value: Method): void => void (prototype[name] = value);

  for (const field of words('FullYear Month Date Day Hours Minutes Seconds Milliseconds')) {
    const [get, set] = [prototype[`getUTC${field}`], prototype[`setUTC${field}`]];
    define(`get${field}`, function () {
      return get.call(toWall(this));
    });
    if (field === 'Day') continue;
    define(`set${field}`, function (...args) {
      return setTime.call(this, fromWall(set.apply(toWall(this), args) as number));
    });
  }
  define('getTimezoneOffset', function () {
    return (getTime.call(this) - getTime.call(toWall(this))) / 60_000;
  });
  define('toDateString', function () {
    return toDateString.call(toWall(this));
  });
  define('toTimeString', function () {
    const minutes = Math.trunc(-this.getTimezoneOffset());
    if (Number.isNaN(minutes)) return 'Invalid Date';
    const digits = `${Math.floor(Math.abs(minutes) / 60) * 100 + (Math.abs(minutes) % 60)}`.padStart(4, '0');
    const parts = new DateTimeFormat('en-US', { timeZoneName: 'long' }).formatToParts!(this) as { value: string }[];
    return `${toTimeString.call(toWall(this)).slice(0, 8)} GMT${minutes < 0 ? '-' : '+'}${digits} (${parts.at(-1)!.value})`;
  });
  define('toString', function () {
    return Number.isNaN(getTime.call(this)) ? 'Invalid Date' : `${this.toDateString()} ${this.toTimeString()}`;
  });

  const parseLocal = (text: string): number => (ABSOLUTE.test(`${text}`.trim()) ? parse(text) : fromWall(parse(text)));
  Date.parse = parseLocal;
  dateArguments.interpret = (args) => {
    if (args.length > 1) return [fromWall(UTC(...(args as [number, number])))];
    return typeof args[0] === 'string' ? [parseLocal(args[0])] : args;
  };
}
