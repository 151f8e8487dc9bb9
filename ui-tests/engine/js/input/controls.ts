/** What the keyboard and the pointer do to form controls, apart from editing text. */

import { hasAttribute } from '../dom/attributes';
import type { Element } from '../dom/element';
import { Event, fire } from '../dom/event-target';
import { InputEvent, type Modifiers } from '../dom/events';
import { htmlName } from '../dom/tree';
import { click } from '../html/element';
import { focus } from '../html/focus';
import { commit, fieldOf, isMutable, moveCaret, selectAll, setText, textOf } from '../html/forms/field';
import { limitsOf, snap, stepBy } from '../html/forms/input-values';
import { formOwner, inputType, isDisabled, isTextField } from '../html/forms/kinds';
import { optionLabel, optionsOf, selectedOptionsOf, selectOf } from '../html/forms/options';
import { groupOf } from '../html/forms/radios';
import { pickOptions } from '../html/forms/select';
import { announceChoice } from '../html/forms/steps';
import { submitImplicitly } from '../html/forms/submission';
import { clock } from '../loop/tasks';
import { boundingRect } from '../view/geometry';

export { commit };

const TYPE_AHEAD_MS = 1000;

const enabledOptions = (select: Element): Element[] => optionsOf(select).filter((option) => !isDisabled(option));

/** Arrow keys in controls that step through values. Returns whether the control took the key. */
export function stepControl(target: Element, [x, y]: [number, number]): boolean {
  const type = inputType(target);
  if (htmlName(target) === 'select') {
    const options = enabledOptions(target);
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

/** Home and End in a select or a slider. Returns whether the control took the key. */
export function jumpControl(target: Element, toEnd: boolean): boolean {
  if (htmlName(target) === 'select') {
    const option = enabledOptions(target).at(toEnd ? -1 : 0);
    if (option) pickOptions(target, [option]);
    return true;
  }
  if (inputType(target) !== 'range') return false;
  const [limits, before] = [limitsOf(target), textOf(target)];
  setText(target, `${snap(toEnd ? limits.max : limits.min, limits)}`);
  if (textOf(target) !== before) announceChoice(target);
  return true;
}

/** What has been typed into a select, as long as the keys follow each other closely. */
let typed = { select: null as Element | null, text: '', at: 0 };

/** Typing chooses the next option that starts with the text. One letter, repeated, goes through all that start with it. */
export function typeInSelect(select: Element, character: string): void {
  const goesOn = typed.select === select && clock.now - typed.at <= TYPE_AHEAD_MS;
  typed = { select, text: (goesOn ? typed.text : '') + character.toLowerCase(), at: clock.now };
  const cycles = new Set(typed.text).size === 1;
  const options = enabledOptions(select);
  const start = Math.max(options.indexOf(selectedOptionsOf(select)[0]) + Number(cycles), 0);
  const begins = (option: Element): boolean =>
    optionLabel(option)
      .toLowerCase()
      .startsWith(cycles ? character.toLowerCase() : typed.text);
  const found = [...options.slice(start), ...options.slice(0, start)].find(begins);
  if (found) pickOptions(select, [found]);
}

/** A click on an option of a list box. Control adds it or takes it away, and Shift selects a run. */
export function clickOption(option: Element, { ctrlKey, metaKey, shiftKey }: Modifiers): void {
  const select = selectOf(option);
  if (!select || isDisabled(select) || isDisabled(option)) return;
  const [options, selected] = [enabledOptions(select), selectedOptionsOf(select)];
  const ends = [option, selected[0] ?? option].map((each) => options.indexOf(each));
  if (!hasAttribute(select, 'multiple') || !(ctrlKey || metaKey || shiftKey)) pickOptions(select, [option]);
  else if (shiftKey) pickOptions(select, options.slice(Math.max(Math.min(...ends), 0), Math.max(...ends) + 1));
  else
    pickOptions(select, selected.includes(option) ? selected.filter((each) => each !== option) : [...selected, option]);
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
