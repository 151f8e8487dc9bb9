/** Tells the engine what is not in the tree: the states of elements, and what form controls show. */

import { attribute, hasAttribute } from '../dom/attributes';
import { current } from '../dom/current';
import type { Element } from '../dom/element';
import { DOCUMENT, SCOPE } from '../dom/slots';
import { descendants, htmlName } from '../dom/tree';
import { focusedElement } from '../html/focus';
import type * as fields from '../html/forms/field';
import type * as values from '../html/forms/input-values';
import { canBeDisabled, inputType, isDisabled, isTextField } from '../html/forms/kinds';
import type * as options from '../html/forms/options';
import { isChecked } from '../html/forms/radios';
import { states } from '../html/states';
import { loadModule } from '../idl/lazy';
import { NONE, native } from '../native';
import { HANDLE, invalidate, mirrorAttribute, setAddedStyle } from './mirror';

export const CONTROL_NAMES = ['input', 'textarea', 'select', 'option', 'button', 'progress', 'fieldset', 'form'];
const POINTED = ['hover', 'active', 'focus'] as const;

/** The controls that have a copy, and some that have lost it. */
const controls = new Set<Element>();
const stale = new Set<Element>();
/** For each state, the elements whose copies have it, with those copies. */
const shown = {
  hover: new Map<Element, number>(),
  active: new Map<Element, number>(),
  focus: new Map<Element, number>(),
};
let kept = 0;
/** Whether the page has had a disabled field set. The engine knows only of an element's own `disabled`. */
let disablesControls = false;

export function copiedControls(): Element[] {
  for (const control of controls) if (control[HANDLE] === NONE) controls.delete(control);
  kept = controls.size;
  return [...controls];
}

export function controlCopied(control: Element): void {
  if (htmlName(control) === '') return;
  controls.add(control);
  stale.add(control);
  if (htmlName(control) !== 'fieldset' || !(disablesControls ||= hasAttribute(control, 'disabled'))) return;
  for (const inner of descendants(control, (element) => controls.has(element))) stale.add(inner);
}

export function stateChanged(element: Element): void {
  if (element[SCOPE] === null || element[DOCUMENT] !== current.document) return;
  if (controls.has(element)) stale.add(element);
  invalidate();
}

function drawField(field: Element): void {
  const { fieldOf, showsPlaceholder, textOf } = loadModule<typeof fields>('html/forms/field.ts');
  const text = inputType(field) === 'password' ? '•'.repeat(textOf(field).length) : textOf(field);
  const isHint = showsPlaceholder(field);
  mirrorAttribute(field, 'tt-placeholder', isHint ? '' : null);
  const visible = isHint ? attribute(field, 'placeholder')! : text;
  native.setControlText(field[HANDLE], visible.toWellFormed());
  const offset = (index: number): number => native.encodeUtf8(text.slice(0, index).toWellFormed()).byteLength;
  if (field === focusedElement())
    native.setCaret(field[HANDLE], offset(fieldOf(field).anchor), offset(fieldOf(field).focus));
}

/** Passes the filled share of a slider to the painter. */
function drawFill(element: Element, share: number): void {
  const percent = 100 * Math.min(Math.max(share || 0, 0), 1);
  setAddedStyle(element, 'fill', `--tt-fill: ${percent}%`);
}

function draw(control: Element): void {
  const [name, type] = [htmlName(control), inputType(control)];
  if (disablesControls && canBeDisabled(control)) {
    mirrorAttribute(control, 'disabled', attribute(control, 'disabled') ?? (isDisabled(control) ? '' : null));
  }
  if (isTextField(control)) return drawField(control);
  if (type === 'color') return native.setControlText(control[HANDLE], Reflect.get(control, 'value'));
  if (type === 'checkbox')
    mirrorAttribute(control, 'tt-indeterminate', Reflect.get(control, 'indeterminate') ? '' : null);
  if (type === 'checkbox' || type === 'radio') return native.setState(control[HANDLE], 'checked', isChecked(control));
  if (type === 'range') {
    const { limitsOf, numberOf } = loadModule<typeof values>('html/forms/input-values.ts');
    const { min, max } = limitsOf(control);
    return drawFill(control, (numberOf(control) - min) / (max - min));
  }
  if (name !== 'select' && name !== 'option') return;
  const { isSelected, optionLabel, selectedOptionsOf } = loadModule<typeof options>('html/forms/options.ts');
  if (name === 'option') native.setState(control[HANDLE], 'checked', isSelected(control));
  else mirrorAttribute(control, 'tt-label', selectedOptionsOf(control).map(optionLabel).join(', '));
}

export function syncStates(): void {
  // This takes the state from an element that has left the page.
  focusedElement();
  for (const state of POINTED) {
    for (const element of shown[state].keys()) {
      if (states[state].has(element)) continue;
      if (element[HANDLE] !== NONE) native.setState(element[HANDLE], state, false);
      shown[state].delete(element);
    }
    for (const element of states[state]) {
      if (element[HANDLE] === NONE || shown[state].get(element) === element[HANDLE]) continue;
      native.setState(element[HANDLE], state, true);
      shown[state].set(element, element[HANDLE]);
    }
  }
  for (const control of stale) if (control[HANDLE] !== NONE) draw(control);
  stale.clear();
  if (controls.size > 2 * kept + 64) copiedControls();
}

/** A new copy may have the handle of the old one, and has none of its states. */
export function forgetStates(): void {
  for (const state of POINTED) {
    for (const element of shown[state].keys()) if (element[HANDLE] === NONE) shown[state].delete(element);
  }
}
