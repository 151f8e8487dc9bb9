/** The pseudo-classes of form controls: https://html.spec.whatwg.org/#pseudo-classes */

import { hasAttribute } from '../../dom/attributes';
import type { Element } from '../../dom/element';
import { descendants, htmlName } from '../../dom/tree';
import { showsPlaceholder } from './field';
import { buttonType, formOwner, inputType, isListed } from './kinds';
import { defaultButton, membersOf } from './members';
import { isSelected } from './options';
import { checkedInGroup, isChecked } from './radios';
import { SCALES } from './scales';
import { type Control, USED } from './steps';
import { flawsOf, isInvalid, willValidate } from './validity';

const isCheckable = (element: Element): boolean => ['checkbox', 'radio'].includes(inputType(element));
const isField = (element: Element): boolean => ['input', 'select', 'textarea'].includes(htmlName(element));
const isRequired = (element: Element): boolean =>
  isField(element) &&
  hasAttribute(element, 'required') &&
  !['hidden', 'range', 'color'].includes(inputType(element)) &&
  !buttonType(element);

/** Undefined for an element that is neither valid nor invalid. */
function validity(element: Element): boolean | undefined {
  if (htmlName(element) === 'form') return !membersOf(element).controls.some(isInvalid);
  if (htmlName(element) === 'fieldset') return !descendants(element, isListed).some(isInvalid);
  return willValidate(element) ? !isInvalid(element) : undefined;
}

function isInRange(element: Element): boolean | undefined {
  const type = inputType(element);
  const isLimited = type === 'range' || hasAttribute(element, 'min') || hasAttribute(element, 'max');
  if (!SCALES[type] || !isLimited || !willValidate(element)) return undefined;
  const { rangeUnderflow, rangeOverflow } = flawsOf(element);
  return !rangeUnderflow && !rangeOverflow;
}

function isDefault(element: Element): boolean {
  if (isCheckable(element)) return hasAttribute(element, 'checked');
  if (htmlName(element) === 'option') return hasAttribute(element, 'selected');
  const form = buttonType(element) === 'submit' && formOwner(element);
  return Boolean(form && defaultButton(form) === element);
}

function isIndeterminate(element: Element): boolean {
  if (inputType(element) === 'checkbox') return Reflect.get(element, 'indeterminate');
  return inputType(element) === 'radio'
    ? !checkedInGroup(element)
    : htmlName(element) === 'progress' && !hasAttribute(element, 'value');
}

export const TESTS: Record<string, (element: Control) => boolean> = {
  checked: (element) => (isCheckable(element) ? isChecked(element) : isSelected(element)),
  default: isDefault,
  indeterminate: isIndeterminate,
  'placeholder-shown': showsPlaceholder,
  required: isRequired,
  optional: (element) => isField(element) && !isRequired(element),
  valid: (element) => validity(element) === true,
  invalid: (element) => validity(element) === false,
  'user-valid': (element) => element[USED] === true && isField(element) && validity(element) === true,
  'user-invalid': (element) => element[USED] === true && isField(element) && validity(element) === false,
  'in-range': (element) => isInRange(element) === true,
  'out-of-range': (element) => isInRange(element) === false,
};
