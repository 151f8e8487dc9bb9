/** What all form controls share: their form, their labels, being disabled, and constraint validation. */

import { current } from '../dom/current';
import type { Element } from '../dom/element';
import { Event, fire } from '../dom/event-target';
import { HTMLElement } from '../dom/html-elements';
import { rebuild } from '../dom/mirror';
import { descendants, elementAncestry } from '../dom/node';
import { reflect } from '../dom/reflection';
import { controls, redraw } from './appearance';
import type { HTMLFormElement } from './form';

const MESSAGES = {
  customError: '',
  valueMissing: 'Please fill out this field.',
  typeMismatch: 'Please enter a valid value.',
  patternMismatch: 'Please match the requested format.',
  tooShort: 'Please lengthen this text.',
  tooLong: 'Please shorten this text.',
  rangeUnderflow: 'The value is too low.',
  rangeOverflow: 'The value is too high.',
  stepMismatch: 'Please enter a valid value.',
  badInput: 'Please enter a number.',
};
type Flaw = keyof typeof MESSAGES;
export type Flaws = Partial<Record<Flaw, boolean>>;

export class Control extends HTMLElement {
  declare name: string;
  declare disabled: boolean;
  declare required: boolean;
  declare readOnly: boolean;
  _customError = '';

  /** Shows the control's state in the engine's copy. */
  _draw?(): void;
  _reset?(): void;
  _flaws?(): Flaws;
  /** What the control adds to its form's data. */
  _values?(): string[];

  get _isText(): boolean {
    return false;
  }
  get _showsPlaceholder(): boolean {
    return false;
  }
  override get _disabled(): boolean {
    return (
      this.disabled ||
      elementAncestry(this).some((each) => each.localName === 'fieldset' && each.hasAttribute('disabled'))
    );
  }
  get form(): HTMLFormElement | null {
    const id = this.getAttribute('form');
    const form = id
      ? current.document.getElementById(id)
      : elementAncestry(this).find((each) => each.localName === 'form');
    return (form as HTMLFormElement | undefined) ?? null;
  }
  get labels(): Element[] {
    return descendants(
      this.getRootNode(),
      (each) => each.localName === 'label' && Reflect.get(each, 'control') === this,
    );
  }

  override _connected(): void {
    controls.add(this);
    redraw(this);
  }
  override _disconnected(): void {
    controls.delete(this);
  }
  /** Whether the engine reads this attribute only when it makes the control. */
  _isFixed?(attribute: string): boolean;
  override _attributeChanged(name: string): void {
    if (this._isFixed?.(name)) rebuild(this);
    redraw(this);
  }

  get willValidate(): boolean {
    return this._flaws !== undefined && !this._disabled && !this.readOnly;
  }
  get validity(): Record<Flaw | 'valid', boolean> {
    const flaws: Flaws = { ...this._flaws?.(), customError: this._customError !== '' };
    const all = Object.fromEntries(Object.keys(MESSAGES).map((flaw) => [flaw, Boolean(flaws[flaw as Flaw])]));
    return { ...(all as Record<Flaw, boolean>), valid: !Object.values(all).includes(true) };
  }
  get validationMessage(): string {
    const { validity } = this;
    return this._customError || (Object.entries(MESSAGES).find(([flaw]) => validity[flaw as Flaw])?.[1] ?? '');
  }
  setCustomValidity(message: string): void {
    this._customError = String(message);
    redraw(this);
  }
  checkValidity(): boolean {
    if (!this.willValidate || this.validity.valid) return true;
    fire(this, new Event('invalid', { cancelable: true }));
    return false;
  }
  reportValidity(): boolean {
    return this.checkValidity();
  }
}
reflect(Control, { strings: 'name autocomplete', booleans: 'disabled required readOnly' });

/** Tells the app that a person has chosen a new value. */
export function announceChoice(control: Control): void {
  fire(control, new Event('input', { bubbles: true, composed: true }));
  fire(control, new Event('change', { bubbles: true }));
}
