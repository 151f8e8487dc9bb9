/** The steps and state that a form asks of its controls. */

import type { Element } from '../../dom/element';
import { Event, fire } from '../../dom/event-target';
import type { Flaws } from './validity';

export const RESET = Symbol('reset algorithm');
/** What the control adds to its form's data. */
export const ENTRIES = Symbol('entries');
/** Only a control that can be validated has this. */
export const FLAWS = Symbol('flaws');
export const CUSTOM_ERROR = Symbol('custom validity error message');
/** Whether a person has changed the control, or tried to submit it. */
export const USED = Symbol('user validity');

export type Entry = [name: string, value: unknown];

export type Control = Element & {
  [RESET]?(): void;
  [ENTRIES]?(name: string): Entry[];
  [FLAWS]?(): Flaws;
  [USED]?: boolean;
  [CUSTOM_ERROR]?: string;
};

/** Tells the app that a person has chosen a new value. */
export function announceChoice(control: Control): void {
  control[USED] = true;
  fire(control, new Event('input', { bubbles: true, composed: true }));
  fire(control, new Event('change', { bubbles: true }));
}
