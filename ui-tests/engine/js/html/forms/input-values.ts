/** What each type of input accepts: https://html.spec.whatwg.org/#states-of-the-type-attribute */

import { attribute, hasAttribute } from '../../dom/attributes';
import type { Element } from '../../dom/element';
import { fail } from '../../idl/convert';
import { asciiLowercase, stripWhitespace } from '../../idl/strings';
import { native } from '../../native';
import { fieldOf, isMutable, lengthFlaws, setText, textOf } from './field';
import { inputType } from './kinds';
import { SCALES } from './scales';
import type { Flaws } from './validity';

export interface Limits {
  min: number;
  max: number;
  /** 0 for any. */
  step: number;
  base: number;
}

const LABEL = '[a-zA-Z0-9](?:[a-zA-Z0-9-]{0,61}[a-zA-Z0-9])?';
const EMAIL = new RegExp(`^[\\w.!#$%&'*+/=?^\`{|}~-]+@${LABEL}(?:\\.${LABEL})*$`);

/** Steps are decimal, and their sums in binary are off in the last digits. */
const rounded = (number: number): number => Number(number.toPrecision(15));

export function limitsOf(input: Element, type = inputType(input)): Limits {
  const scale = SCALES[type]!;
  const stated = (name: string): number | undefined => {
    const number = scale.parse(attribute(input, name) ?? '');
    return Number.isNaN(number) ? undefined : number;
  };
  const min = stated('min') ?? (type === 'range' ? 0 : -Infinity);
  const max = type === 'range' ? Math.max(stated('max') ?? 100, min) : (stated('max') ?? Infinity);
  const steps = SCALES.number!.parse(attribute(input, 'step') ?? '');
  const isAny = attribute(input, 'step')?.toLowerCase() === 'any';
  return {
    min,
    max,
    step: isAny ? 0 : (steps > 0 ? steps : scale.step) * scale.unit,
    base: stated('min') ?? stated('value') ?? scale.base,
  };
}

function stepsTo(number: number, { step, base }: Limits): number {
  const steps = (number - base) / step;
  return Math.abs(steps - Math.round(steps)) < 1e-7 ? Math.round(steps) : steps;
}

function align(number: number, limits: Limits, round: (steps: number) => number): number {
  return limits.step === 0 || !Number.isFinite(number)
    ? number
    : rounded(limits.base + round(stepsTo(number, limits)) * limits.step);
}

/** The nearest allowed value of a slider. */
export function snap(number: number, limits: Limits): number {
  const { min, max } = limits;
  const [lowest, highest] = [align(min, limits, Math.ceil), align(max, limits, Math.floor)];
  const wanted = Math.min(Math.max(Number.isNaN(number) ? min + (max - min) / 2 : number, min), max);
  return lowest > highest ? wanted : Math.min(Math.max(align(wanted, limits, Math.round), lowest), highest);
}

/** https://html.spec.whatwg.org/#value-sanitization-algorithm */
export function sanitize(input: Element, text: string, type = inputType(input)): string {
  const scale = SCALES[type];
  if (type === 'range') return `${snap(scale!.parse(text), limitsOf(input, type))}`;
  if (scale && Number.isNaN(scale.parse(text))) return '';
  if (scale) return type === 'datetime-local' ? scale.format(scale.parse(text)).replace(/(\.\d*?)0+$/, '$1') : text;
  if (type === 'color') return /^#[0-9a-f]{6}$/i.test(text) ? asciiLowercase(text) : '#000000';
  const line = text.replace(/[\r\n]/g, '');
  if (type === 'email' && hasAttribute(input, 'multiple')) return line.split(',').map(stripWhitespace).join(',');
  return type === 'email' || type === 'url' ? stripWhitespace(line) : line;
}

/** The value of a type that has text. A number that is being typed may end in its decimal point. */
export function valueOf(input: Element, type = inputType(input)): string {
  const text = textOf(input);
  return sanitize(input, type === 'number' ? text.replace(/^\+(?=\d)|\.$/g, '') : text, type);
}

export function numberOf(input: Element): number {
  return SCALES[inputType(input)]?.parse(valueOf(input)) ?? NaN;
}

/** https://html.spec.whatwg.org/#dom-input-stepup, with a negative count for down. */
export function stepBy(input: Element, count: number): void {
  const scale =
    SCALES[inputType(input)] ?? fail('InvalidStateError', `an input of type ${inputType(input)} has no steps`);
  const limits = limitsOf(input);
  if (limits.step === 0) fail('InvalidStateError', 'the step of the input is "any"');
  const [lowest, highest] = [align(limits.min, limits, Math.ceil), align(limits.max, limits, Math.floor)];
  if (lowest > highest) return;
  const before = numberOf(input);
  const from = before || 0;
  const isAligned = Number.isInteger(stepsTo(from, limits));
  const moved = isAligned
    ? rounded(from + count * limits.step)
    : align(from, limits, count < 0 ? Math.floor : Math.ceil);
  const after = Math.min(Math.max(moved, lowest), highest);
  if (!(count < 0 ? after > before : after < before)) setText(input, scale.format(after));
}

function rangeFlaws(input: Element, type: string): Flaws {
  const [number, limits] = [numberOf(input), limitsOf(input)];
  if (Number.isNaN(number)) return { badInput: fieldOf(input).typed && textOf(input) !== '' };
  const [isUnder, isOver] = [number < limits.min, number > limits.max];
  // A range of times can run past midnight.
  const wraps = type === 'time' && limits.min > limits.max;
  return {
    rangeUnderflow: isUnder && (!wraps || isOver),
    rangeOverflow: isOver && (!wraps || isUnder),
    stepMismatch: limits.step > 0 && !Number.isInteger(stepsTo(number, limits)),
  };
}

function compiled(source: string, flags: string): RegExp | undefined {
  try {
    return new RegExp(source, flags);
  } catch {
    return undefined;
  }
}

/** Undefined for an invalid pattern, which the standard has ignored. */
function patternOf(input: Element): RegExp | undefined {
  const pattern = attribute(input, 'pattern');
  if (pattern === null) return undefined;
  // With the `v` flag, QuickJS also refuses outside a class what only a class may not hold, such as `-` and `/`.
  const classes = pattern.match(/\\.|\[(?:\\.|[^\]\\])*\]/gs)?.filter((part) => part.startsWith('[')) ?? [];
  const flags = compiled(pattern, 'v') ? 'v' : classes.every((part) => compiled(part, 'v')) && 'u';
  // It is checked alone, so that it cannot close the group around it.
  return flags && compiled(pattern, flags) ? compiled(`^(?:${pattern})$`, flags) : undefined;
}

export function valueFlaws(input: Element, type: string): Flaws {
  if (type === 'range' || type === 'color') return {};
  const value = valueOf(input, type);
  const valueMissing = value === '' && hasAttribute(input, 'required') && isMutable(input);
  if (SCALES[type]) return { valueMissing, ...rangeFlaws(input, type) };
  if (value === '') return { valueMissing };
  const parts = type === 'email' && hasAttribute(input, 'multiple') ? value.split(',') : [value];
  const pattern = patternOf(input);
  return {
    typeMismatch:
      type === 'email'
        ? !parts.every((part) => EMAIL.test(part))
        : type === 'url' && !native.parseUrl(value.toWellFormed(), null),
    patternMismatch: pattern !== undefined && !parts.every((part) => pattern.test(part)),
    ...lengthFlaws(input, value),
  };
}
