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

/** Goes up in the order in which dialogs and popovers were opened, which is the order of the top layer. */
export const topLayerPlaces = new WeakMap<Element, number>();
let opened = 0;

export function setState(element: Element, state: keyof typeof states, on: boolean): void {
  if (states[state].has(element) === on) return;
  states[state][on ? 'add' : 'delete'](element);
  if (on && (state === 'modal' || state === 'popover-open')) topLayerPlaces.set(element, ++opened);
  stateChanged(element);
}

export function topModal(): Element | undefined {
  return states.modal.size > 0 ? [...states.modal].at(-1) : undefined;
}
