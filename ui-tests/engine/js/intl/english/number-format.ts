/** Numbers in US English: decimals, percentages and currencies, in standard and compact notation. */

import { type Accepted, accepts, joinParts, type Part, range } from './options';

export interface NumberOptions {
  style?: string;
  currency?: string;
  notation?: string;
  signDisplay?: string;
  useGrouping?: boolean;
  minimumIntegerDigits?: number;
  minimumFractionDigits?: number;
  maximumFractionDigits?: number;
}

const SYMBOLS: Record<string, string> = {
  USD: '$',
  EUR: '€',
  GBP: '£',
  JPY: '¥',
  INR: '₹',
  KRW: '₩',
  CAD: 'CA$',
  AUD: 'A$',
};
const WHOLE_CURRENCIES = ['JPY', 'KRW'];
const MAGNITUDES = ['', 'K', 'M', 'B', 'T'];

/** Rounds half away from zero, on the shortest decimal form of the number, and returns the digits around the point. */
function round(value: number, shift: number, places: number): [string, string] {
  const [mantissa, exponent] = value.toExponential().split('e');
  const digits = mantissa.replace('.', '');
  const kept = Number(exponent) + shift + 1 + places;
  const scaled =
    kept < 0 ? 0n : BigInt(digits.slice(0, kept).padEnd(kept, '0') || '0') + (digits[kept] >= '5' ? 1n : 0n);
  if (places <= 0) return [String(scaled * 10n ** BigInt(-places)), ''];
  const text = String(scaled).padStart(places + 1, '0');
  return [text.slice(0, -places), text.slice(-places)];
}

const ACCEPTED: Accepted = {
  style: ['decimal', 'percent', 'currency'],
  currency: Object.keys(SYMBOLS),
  currencyDisplay: ['symbol'],
  currencySign: ['standard'],
  notation: ['standard', 'compact'],
  compactDisplay: ['short'],
  numberingSystem: ['latn'],
  signDisplay: ['auto', 'always', 'never'],
  useGrouping: [false],
  minimumIntegerDigits: range(1, 21),
  minimumFractionDigits: range(0, 20),
  maximumFractionDigits: range(0, 20),
};

export function coversNumbers(options: NumberOptions): boolean {
  const { style, currency, minimumFractionDigits = 0, maximumFractionDigits = 20 } = options;
  const isValid = (style !== 'currency' || currency !== undefined) && minimumFractionDigits <= maximumFractionDigits;
  return isValid && accepts(ACCEPTED, options);
}

export class NumberFormat {
  _options: NumberOptions;

  constructor(options: NumberOptions) {
    this._options = options;
  }

  get _places(): [number, number] {
    const { style, currency = '', notation, minimumFractionDigits: least, maximumFractionDigits: most } = this._options;
    const cents = style === 'currency' && notation !== 'compact' && !WHOLE_CURRENCIES.includes(currency) ? 2 : 0;
    const min = least ?? Math.min(cents, most ?? cents);
    return [min, most ?? Math.max(min, style === 'currency' || style === 'percent' ? cents : 3)];
  }
  /** The digits of a finite, non-negative number, and the index of its compact suffix. */
  _digits(value: number): [string, string, number] {
    const { style, notation, maximumFractionDigits, minimumFractionDigits } = this._options;
    const shift = style === 'percent' ? 2 : 0;
    const length = value === 0 ? 1 : Number(value.toExponential().split('e')[1]) + shift + 1;
    const compact = notation === 'compact';
    const last = compact ? MAGNITUDES.length - 1 : 0;
    for (let magnitude = Math.min(Math.max(Math.floor((length - 1) / 3), 0), last); ; magnitude++) {
      const whole = length - 3 * magnitude;
      const byDefault = compact && (maximumFractionDigits ?? minimumFractionDigits) === undefined;
      const places = byDefault ? Math.max(2 - whole, 0) : this._places[1];
      const [integer, fraction] = round(value, shift - 3 * magnitude, places);
      if (magnitude === last || integer.length <= 3) return [integer, fraction, magnitude];
    }
  }
  _number(value: number): Part[] {
    if (!Number.isFinite(value))
      return [Number.isNaN(value) ? { type: 'nan', value: 'NaN' } : { type: 'infinity', value: '∞' }];
    const { useGrouping = true, minimumIntegerDigits = 1 } = this._options;
    const [digits, rest, magnitude] = this._digits(value);
    const integer = digits.padStart(minimumIntegerDigits, '0');
    const fraction = rest.replace(/0+$/, '').padEnd(this._places[0], '0');
    const groups =
      useGrouping && (this._options.notation !== 'compact' || integer.length > 4)
        ? integer.split(/(?=(?:\d{3})+$)/)
        : [integer];
    const parts = groups
      .flatMap((group) => [
        { type: 'group', value: ',' },
        { type: 'integer', value: group },
      ])
      .slice(1);
    if (fraction) parts.push({ type: 'decimal', value: '.' }, { type: 'fraction', value: fraction });
    if (magnitude > 0) parts.push({ type: 'compact', value: MAGNITUDES[magnitude] });
    return parts;
  }

  formatToParts(input: unknown): Part[] {
    const { style, currency = '', signDisplay = 'auto' } = this._options;
    const value = Number(input);
    const parts = this._number(Math.abs(value));
    if (style === 'percent') parts.push({ type: 'percentSign', value: '%' });
    if (style === 'currency') parts.unshift({ type: 'currency', value: SYMBOLS[currency] });
    const negative = value < 0 || Object.is(value, -0);
    const signed = { auto: negative, always: true }[signDisplay];
    if (signed) parts.unshift(negative ? { type: 'minusSign', value: '-' } : { type: 'plusSign', value: '+' });
    return parts;
  }
  format(value: unknown): string {
    return joinParts(this.formatToParts(value));
  }
  /** Undefined in compact notation, whose rounding FormatJS describes. */
  resolvedOptions(): object | undefined {
    const { style = 'decimal', currency, notation, signDisplay = 'auto', useGrouping = 'auto' } = this._options;
    if (notation === 'compact') return undefined;
    const [minimumFractionDigits, maximumFractionDigits] = this._places;
    return {
      locale: 'en-US',
      numberingSystem: 'latn',
      style,
      ...(style === 'currency' && { currency, currencyDisplay: 'symbol', currencySign: 'standard' }),
      minimumIntegerDigits: this._options.minimumIntegerDigits ?? 1,
      minimumFractionDigits,
      maximumFractionDigits,
      useGrouping,
      notation: 'standard',
      signDisplay,
      roundingIncrement: 1,
      roundingMode: 'halfExpand',
      roundingPriority: 'auto',
      trailingZeroDisplay: 'auto',
    };
  }
}
