/** What the keyboard and the pointer do to form controls, apart from editing text. */

import type { Element } from '../dom/element';
import { Event, fire } from '../dom/event-target';
import { InputEvent } from '../dom/events';
import { htmlName } from '../dom/tree';
import { click } from '../html/element';
import { focus } from '../html/focus';
import { commit, fieldOf, isMutable, moveCaret, selectAll, setText, textOf } from '../html/forms/field';
import { limitsOf, snap, stepBy } from '../html/forms/input-values';
import { formOwner, inputType, isDisabled, isTextField } from '../html/forms/kinds';
import { optionsOf, selectedOptionsOf } from '../html/forms/options';
import { groupOf } from '../html/forms/radios';
import { pickOptions } from '../html/forms/select';
import { announceChoice } from '../html/forms/steps';
import { submitImplicitly } from '../html/forms/submission';
import { boundingRect } from '../view/geometry';

export { commit };

/** Arrow keys in controls that step through values. Returns whether the control took the key. */
export function stepControl(target: Element, [x, y]: [number, number]): boolean {
  const type = inputType(target);
  if (htmlName(target) === 'select') {
    const options = optionsOf(target).filter((option) => !isDisabled(option));
    const next = options[options.indexOf(selectedOptionsOf(target)[0]) + x + y];
    if (next) pickOptions(target, [next]);
  } else if (type === 'radio') {
    const group = groupOf(target).filter((input) => !isDisabled(input));
    const next = group.at((group.indexOf(target) + x + y) % group.length)!;
    focus(next);
    click(next);
  } else if (type === 'range' || (type === 'number' && y !== 0)) {
    const before = textOf(target);
    if (isMutable(target) && limitsOf(target).step > 0) stepBy(target, x - y);
    if (textOf(target) !== before) announceChoice(target);
  } else {
    return false;
  }
  return true;
}

export function enterInInput(input: Element): void {
  const lineBreak = { bubbles: true, cancelable: true, composed: true, inputType: 'insertLineBreak' };
  if (isTextField(input) && !fire(input, new InputEvent('beforeinput', lineBreak))) return;
  commit(input);
  const form = formOwner(input);
  if (form) submitImplicitly(form);
}

export function clickInField(field: Element, clicks: number): void {
  if (clicks > 1) selectAll(field);
  else moveCaret(field, textOf(field).length, textOf(field).length);
}

export function dragRange(range: Element, x: number): void {
  if (isDisabled(range)) return;
  const [box, limits, before] = [boundingRect(range), limitsOf(range), textOf(range)];
  setText(range, `${snap(limits.min + ((limits.max - limits.min) * (x - box.x)) / box.width, limits)}`);
  fieldOf(range).committed ??= before;
  if (textOf(range) !== before) fire(range, new Event('input', { bubbles: true, composed: true }));
}
