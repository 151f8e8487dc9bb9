/** Constraint validation: https://html.spec.whatwg.org/#constraints */

import { hasAttribute } from '../../dom/attributes';
import { Event, fire } from '../../dom/event-target';
import { ancestorNamed, htmlName } from '../../dom/tree';
import { allocate, defineAttribute, defineInterface, illegalConstructor } from '../../idl/interface';
import { focus } from '../focus';
import { buttonType, inputType, isDisabled } from './kinds';
import { type Control, CUSTOM_ERROR, FLAWS } from './steps';

const MESSAGES = {
  customError: '',
  badInput: 'Please enter a valid value.',
  valueMissing: 'Please fill out this field.',
  typeMismatch: 'Please enter a valid value.',
  patternMismatch: 'Please match the requested format.',
  tooShort: 'Please lengthen this text.',
  tooLong: 'Please shorten this text.',
  rangeUnderflow: 'The value is too low.',
  rangeOverflow: 'The value is too high.',
  stepMismatch: 'Please enter a valid value.',
};

type Flaw = keyof typeof MESSAGES;
export type Flaws = Partial<Record<Flaw, boolean>>;
export const FLAW_NAMES = Object.keys(MESSAGES) as Flaw[];

const CONTROL = Symbol('control');
const states = new WeakMap<Control, ValidityState>();

export function flawsOf(control: Control): Flaws {
  return { customError: Boolean(control[CUSTOM_ERROR]), ...control[FLAWS]?.() };
}

export function isValid(control: Control): boolean {
  return !Object.values(flawsOf(control)).includes(true);
}

export class ValidityState {
  declare [CONTROL]: Control;

  constructor() {
    illegalConstructor();
  }
  get valid(): boolean {
    return isValid(this[CONTROL]);
  }
}
defineInterface(ValidityState);
for (const flaw of FLAW_NAMES) {
  defineAttribute(ValidityState, flaw, function () {
    return flawsOf(this[CONTROL])[flaw] === true;
  });
}

export function validityOf(control: Control): ValidityState {
  if (!states.has(control)) states.set(control, Object.assign(allocate(ValidityState), { [CONTROL]: control }));
  return states.get(control)!;
}

export function willValidate(control: Control): boolean {
  if (control[FLAWS] === undefined || isDisabled(control) || ancestorNamed(control, 'datalist')) return false;
  if (hasAttribute(control, 'readonly') && !['button', 'select'].includes(htmlName(control))) return false;
  return inputType(control) !== 'hidden' && !['reset', 'button'].includes(buttonType(control));
}

export function messageOf(control: Control): string {
  if (!willValidate(control)) return '';
  const flaws = flawsOf(control);
  return control[CUSTOM_ERROR] || MESSAGES[FLAW_NAMES.find((flaw) => flaws[flaw]) ?? 'customError'];
}

export const isInvalid = (control: Control): boolean => willValidate(control) && !isValid(control);
const announce = (control: Control): boolean => fire(control, new Event('invalid', { cancelable: true }));

export function checkValidity(controls: Control[]): boolean {
  const invalid = controls.filter(isInvalid);
  invalid.forEach(announce);
  return invalid.length === 0;
}

export function reportValidity(controls: Control[]): boolean {
  const invalid = controls.filter(isInvalid);
  const [unhandled] = invalid.filter(announce);
  if (unhandled) focus(unhandled);
  return invalid.length === 0;
}
