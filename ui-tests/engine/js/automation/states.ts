/** The ARIA states of an element: https://w3c.github.io/aria/#state_prop_def */

import type { Element } from '../dom/element';
import { isDisabled as isDisabledControl } from '../html/forms/kinds';
import { outerElementOf } from './scope';

export type State = boolean | 'mixed' | number | undefined;

export function inputTypeOf(element: Element): string | undefined {
  return element.localName === 'input' ? (Reflect.get(element, 'type') as string) : undefined;
}

function ariaState(element: Element, name: string): boolean | 'mixed' {
  const value = element.getAttribute(`aria-${name}`);
  return value === 'mixed' ? value : value === 'true';
}

export function isChecked(element: Element): boolean {
  const type = inputTypeOf(element);
  return (
    (type === 'checkbox' || type === 'radio' ? Reflect.get(element, 'checked') : ariaState(element, 'checked')) === true
  );
}

export function isDisabled(element: Element): boolean {
  return isDisabledControl(element) || element.getAttribute('aria-disabled') === 'true';
}

/** The element that makes this one disabled, which may be itself. A `<fieldset>` disables only controls. */
export function disablerOf(start: Element): Element | undefined {
  for (let element: Element | null = start; element; element = outerElementOf(element)) {
    if ((element === start || element.localName !== 'fieldset') && isDisabled(element)) return element;
  }
  return undefined;
}

/** What `getByRole` can ask for. */
export const STATES: Record<string, (element: Element) => State> = {
  checked: (element) =>
    Reflect.get(element, 'indeterminate') || ariaState(element, 'checked') === 'mixed' ? 'mixed' : isChecked(element),
  disabled: (element) => disablerOf(element) !== undefined,
  expanded(element): State {
    if (element.localName === 'details') return element.hasAttribute('open');
    return element.hasAttribute('aria-expanded') ? ariaState(element, 'expanded') : undefined;
  },
  level: (element) =>
    Number(element.getAttribute('aria-level') ?? /^h([1-6])$/.exec(element.localName)?.[1]) || undefined,
  pressed: (element) => ariaState(element, 'pressed'),
  selected: (element) =>
    element.localName === 'option' ? (Reflect.get(element, 'selected') as boolean) : ariaState(element, 'selected'),
};
