/** The kinds of form control, told apart without loading their interfaces: https://html.spec.whatwg.org/#categories */

import { type Attribute, attribute, hasAttribute } from '../../dom/attributes';
import type { Element } from '../../dom/element';
import { elementById } from '../../dom/indexes';
import type { Node } from '../../dom/node';
import { CUSTOM, PARENT, SCOPE } from '../../dom/slots';
import { ancestorNamed, firstChildNamed, htmlName } from '../../dom/tree';
import { words } from '../../idl/interface';
import { asciiLowercase } from '../../idl/strings';

const set = (list: string): Set<string> => new Set(words(list));

/** The host has no pickers, so it draws and edits dates, times and colours as plain text. */
const TEXT_TYPES = set('text password email number search tel url date time datetime-local month week color');
const OTHER_TYPES = set('checkbox radio range hidden file image submit reset button');
const LISTED = set('button fieldset input object output select textarea');
const LABELABLE = set('button input meter output progress select textarea');
const DISABLEABLE = set('button fieldset input select textarea optgroup option');

export function typeKeyword(stated: string | null): string {
  const type = stated === null ? 'text' : asciiLowercase(stated);
  return TEXT_TYPES.has(type) || OTHER_TYPES.has(type) ? type : 'text';
}

/** The empty string for any other element. */
export function inputType(element: Element): string {
  return htmlName(element) === 'input' ? typeKeyword(attribute(element, 'type')) : '';
}

export function isTextField(element: Element): boolean {
  return htmlName(element) === 'textarea' || TEXT_TYPES.has(inputType(element));
}

/** `submit`, `reset` or `button`, and the empty string for what is no button. */
export function buttonType(element: Element): string {
  if (htmlName(element) === 'button') {
    const type = asciiLowercase(attribute(element, 'type') ?? '');
    return type === 'reset' || type === 'button'
      ? type
      : type !== 'submit' && hasAttribute(element, 'commandfor')
        ? 'button'
        : 'submit';
  }
  const type = inputType(element);
  return type === 'image' ? 'submit' : type === 'submit' || type === 'reset' || type === 'button' ? type : '';
}

function isCustomControl(element: Element): boolean {
  return element[CUSTOM]?.definition?.formAssociated === true;
}

export function isListed(element: Element): boolean {
  return LISTED.has(htmlName(element)) || isCustomControl(element);
}

/** The names and ids that controls have had. Reading any other property of a form then needs no search for its controls. */
export const controlNames = new Set<string>();

export function noteControlName(element: Element, { name }: Attribute, _old: unknown, value: string | null): void {
  if ((name !== 'name' && name !== 'id') || value === null) return;
  if (LISTED.has(htmlName(element)) || element[CUSTOM] !== undefined) controlNames.add(value);
}

export function isLabelable(element: Element): boolean {
  return (LABELABLE.has(htmlName(element)) && inputType(element) !== 'hidden') || isCustomControl(element);
}

export function canBeDisabled(element: Element): boolean {
  return DISABLEABLE.has(htmlName(element)) || isCustomControl(element);
}

/** https://html.spec.whatwg.org/#concept-element-disabled */
export function isDisabled(element: Element): boolean {
  if (!canBeDisabled(element)) return false;
  if (hasAttribute(element, 'disabled')) return true;
  const name = htmlName(element);
  if (name === 'option')
    return htmlName(element[PARENT]) === 'optgroup' && hasAttribute(element[PARENT] as Element, 'disabled');
  if (name === 'optgroup') return false;
  for (let node: Node = element; node[PARENT] !== null; node = node[PARENT]) {
    const parent = node[PARENT] as Element;
    if (
      htmlName(parent) === 'fieldset' &&
      hasAttribute(parent, 'disabled') &&
      node !== firstChildNamed(parent, 'legend')
    )
      return true;
  }
  return false;
}

/** https://html.spec.whatwg.org/#form-owner */
export function formOwner(element: Element): Element | null {
  const id = attribute(element, 'form');
  if (id === null || element[SCOPE] === null) return ancestorNamed(element, 'form');
  const named = elementById(element[SCOPE], id);
  return htmlName(named) === 'form' ? named : null;
}
