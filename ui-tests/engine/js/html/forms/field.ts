/** The text and the selection of `<input>` and `<textarea>`: https://html.spec.whatwg.org/#textFieldSelection */

import { attribute, hasAttribute, reflect } from '../../dom/attributes';
import type { Element } from '../../dom/element';
import { Event, fire } from '../../dom/event-target';
import { fail, toEnum, toUnsignedLong } from '../../idl/convert';
import { checkCalls } from '../../idl/interface';
import { parseInteger } from '../../idl/strings';
import { queueTask } from '../../loop/tasks';
import { HTMLElement } from '../element';
import { ON_FOCUS } from '../focus';
import { stateChanged } from '../steps';
import { inputType, isDisabled, isTextField } from './kinds';
import { type Control, USED } from './steps';
import type { Flaws } from './validity';

/** The text that a field shows until it is changed. */
export const DEFAULT_TEXT = Symbol('default text');
const FIELD = Symbol('field');

export interface FieldState {
  /** What the field shows, once a person or a script has set it. What a person types need not be a valid value. */
  text: string | null;
  typed: boolean;
  anchor: number;
  focus: number;
  backward: boolean;
  /** The text before a person's edits, which `change` reports when the field is left. */
  committed: string | null;
}

type Field = Element & { [FIELD]?: FieldState; [DEFAULT_TEXT]?(): string };

const SELECTABLE = ['', 'text', 'search', 'url', 'tel', 'password'];

export function fieldOf(field: Field): FieldState {
  return (field[FIELD] ??= { text: null, typed: false, anchor: 0, focus: 0, backward: false, committed: null });
}

export function textOf(field: Field): string {
  return field[FIELD]?.text ?? field[DEFAULT_TEXT]!();
}

export function selectionOf(field: Element): { start: number; end: number } {
  const [{ anchor, focus }, { length }] = [fieldOf(field), textOf(field)];
  return { start: Math.min(anchor, focus, length), end: Math.min(Math.max(anchor, focus), length) };
}

/** The fields whose `selectionchange` is queued. */
const announcing = new WeakSet<Element>();

function announceSelection(field: Element): void {
  if (announcing.has(field)) return;
  announcing.add(field);
  queueTask(() => {
    announcing.delete(field);
    fire(field, new Event('selectionchange', { bubbles: true }));
  });
}

export function moveCaret(field: Element, anchor: number, focus: number): void {
  const before = fieldOf(field);
  if (before.anchor !== anchor || before.focus !== focus) announceSelection(field);
  Object.assign(fieldOf(field), { anchor, focus, backward: focus < anchor });
  stateChanged(field);
}

export function setText(field: Element, text: string, typed = false): void {
  if (text !== textOf(field)) moveCaret(field, text.length, text.length);
  Object.assign(fieldOf(field), { text, typed });
  stateChanged(field);
}

export function resetText(field: Control): void {
  const before = textOf(field);
  Object.assign(fieldOf(field), { text: null, typed: false, committed: null });
  const after = textOf(field);
  if (after !== before) moveCaret(field, after.length, after.length);
  field[USED] = false;
  stateChanged(field);
}

export function commit(field: Control): void {
  const state = fieldOf(field);
  const edited = state.committed !== null && state.committed !== textOf(field);
  state.committed = null;
  if (!edited) return;
  field[USED] = true;
  fire(field, new Event('change', { bubbles: true }));
}

/** https://html.spec.whatwg.org/#set-the-selection-range */
function setRange(field: Element, start: number, end: number, backward: boolean): void {
  const last = Math.min(end, textOf(field).length);
  const first = Math.min(start, last);
  const [state, before] = [fieldOf(field), selectionOf(field)];
  const changed = before.start !== first || before.end !== last || state.backward !== backward;
  moveCaret(field, backward ? last : first, backward ? first : last);
  state.backward = backward;
  if (!changed) return;
  announceSelection(field);
  queueTask(() => fire(field, new Event('select', { bubbles: true })));
}

/** As the host does it for a person, with no `select` event. */
export function selectAll(field: Element): void {
  moveCaret(field, 0, textOf(field).length);
}

export function showsPlaceholder(element: Element): boolean {
  return isTextField(element) && hasAttribute(element, 'placeholder') && textOf(element) === '';
}

export function maxLengthOf(field: Element): number {
  const stated = parseInteger(attribute(field, 'maxlength')) ?? -1;
  return stated < 0 || ![...SELECTABLE, 'email'].includes(inputType(field)) ? Infinity : stated;
}

export function isMutable(field: Element): boolean {
  return !hasAttribute(field, 'readonly') && !isDisabled(field);
}

export function lengthFlaws(field: Element, { length }: string): Flaws {
  if (!fieldOf(field).typed || length === 0) return {};
  return {
    tooShort: length < (parseInteger(attribute(field, 'minlength')) ?? 0),
    tooLong: length > maxLengthOf(field),
  };
}

export const hasSelection = (field: Element): boolean => SELECTABLE.includes(inputType(field));

function selectable(field: Element): Element {
  return hasSelection(field)
    ? field
    : fail('InvalidStateError', `an input of type ${inputType(field)} has no selection`);
}

export abstract class TextField extends HTMLElement {
  get selectionStart(): number | null {
    return hasSelection(this) ? selectionOf(this).start : null;
  }
  set selectionStart(given: number | null) {
    const start = toUnsignedLong(given);
    setRange(selectable(this), start, Math.max(start, selectionOf(this).end), fieldOf(this).backward);
  }
  get selectionEnd(): number | null {
    return hasSelection(this) ? selectionOf(this).end : null;
  }
  set selectionEnd(end: number | null) {
    setRange(selectable(this), selectionOf(this).start, toUnsignedLong(end), fieldOf(this).backward);
  }
  get selectionDirection(): string | null {
    return hasSelection(this) ? (fieldOf(this).backward ? 'backward' : 'forward') : null;
  }
  set selectionDirection(direction: string | null) {
    const { start, end } = selectionOf(selectable(this));
    setRange(this, start, end, `${direction}` === 'backward');
  }
  setSelectionRange(start: number, end: number, direction = 'none'): void {
    setRange(selectable(this), toUnsignedLong(start), toUnsignedLong(end), `${direction}` === 'backward');
  }
  select(): void {
    if (isTextField(this)) setRange(this, 0, Infinity, false);
  }
  setRangeText(given: string, ...rest: unknown[]): void {
    if (rest.length === 1) throw new TypeError('setRangeText needs both a start and an end, or neither');
    const mode = toEnum(rest[2] ?? 'preserve', ['select', 'start', 'end', 'preserve']);
    const [replacement, text, selected] = [`${given}`, textOf(selectable(this)), selectionOf(this)];
    const [from, to] = rest.length > 0 ? rest.slice(0, 2).map(toUnsignedLong) : [selected.start, selected.end];
    if (from > to) fail('IndexSizeError', 'the start is after the end');
    const [start, end] = [Math.min(from, text.length), Math.min(to, text.length)];
    Object.assign(fieldOf(this), { text: text.slice(0, start) + replacement + text.slice(end), typed: false });
    const after = start + replacement.length;
    const kept = (offset: number, inside: number): number =>
      offset > end ? offset + after - end : offset > start ? inside : offset;
    const [first, last] = {
      select: [start, after],
      start: [start, start],
      end: [after, after],
      preserve: [kept(selected.start, start), kept(selected.end, after)],
    }[mode];
    setRange(this, first, last, false);
  }
  [ON_FOCUS](focused: boolean): void {
    if (!focused) commit(this);
  }
}
checkCalls(TextField, '', HTMLElement);
reflect(TextField, { strings: 'placeholder dirName', limits: 'minLength maxLength', booleans: 'readOnly' });
