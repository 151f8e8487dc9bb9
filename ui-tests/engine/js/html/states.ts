/** The states that input gives to elements, and the elements in the top layer. */

import type { Element } from '../dom/element';
import { stateChanged } from './steps';

export const states = {
  hover: new Set<Element>(),
  active: new Set<Element>(),
  focus: new Set<Element>(),
  /** Open modal dialogs, innermost last. Everything outside the last is inert. */
  modal: new Set<Element>(),
  'popover-open': new Set<Element>(),
};

export function setState(element: Element, state: keyof typeof states, on: boolean): void {
  if (states[state].has(element) === on) return;
  states[state][on ? 'add' : 'delete'](element);
  stateChanged(element);
}

export function topModal(): Element | undefined {
  return states.modal.size > 0 ? [...states.modal].at(-1) : undefined;
}
