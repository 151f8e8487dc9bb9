/** Edits in text fields. */

import type { Element } from '../dom/element';
import { fire } from '../dom/event-target';
import { InputEvent, type Modifiers } from '../dom/events';
import { htmlName } from '../dom/tree';
import {
  fieldOf,
  isMutable,
  maxLengthOf,
  moveCaret,
  selectAll,
  selectionOf,
  setText,
  textOf,
} from '../html/forms/field';
import { inputType, isTextField } from '../html/forms/kinds';
import { loadModule } from '../idl/lazy';
import type * as richEditing from './rich-editing';

export const rich = (): typeof richEditing => loadModule('input/rich-editing.ts');

function replace(field: Element, start: number, end: number, data: string | null, inputType: string): void {
  if (!isMutable(field)) return;
  const init = { bubbles: true, composed: true, inputType, data };
  if (!fire(field, new InputEvent('beforeinput', { ...init, cancelable: true }))) return;
  const text = textOf(field);
  const room = Math.max(maxLengthOf(field) - (text.length - (end - start)), 0);
  const inserted = accepted(field, data ?? '').slice(0, room);
  if (inserted === '' && (start === end || data !== null)) return;
  fieldOf(field).committed ??= text;
  setText(field, text.slice(0, start) + inserted + text.slice(end), true);
  moveCaret(field, start + inserted.length, start + inserted.length);
  fire(field, new InputEvent('input', init));
}

/** A number field ignores the characters that no number has. */
function accepted(field: Element, text: string): string {
  return inputType(field) === 'number' ? text.replace(/[^\d.eE+-]/g, '') : text;
}

/** Puts text in place of the selection of a field or an editing host, as typing or pasting does. */
export function insertText(target: Element, text: string, given?: string): void {
  const kind = given ?? (text === '' ? 'deleteContentForward' : 'insertText');
  if (!isTextField(target)) return rich().insertText(target, text, kind);
  const { start, end } = selectionOf(target);
  if (text === '') return replace(target, start, end, null, kind);
  const data = htmlName(target) === 'input' ? text.replace(/\r?\n/g, ' ') : text.replace(/\r\n?/g, '\n');
  replace(target, start, end, data, text === '\n' && !given ? 'insertLineBreak' : kind);
}

/** Selects all that a field or an editing host holds. */
export function selectContents(target: Element): void {
  if (isTextField(target)) selectAll(target);
  else rich().selectContents(target);
}

/** The position one code point or one word before or after `index`. */
export function neighbour(text: string, index: number, forwards: boolean, word: boolean): number {
  if (forwards) return index + ((word ? /^\s*\S*/u : /^[^]/u).exec(text.slice(index))?.[0].length ?? 0);
  return index - ((word ? /\S*\s*$/u : /[^]$/u).exec(text.slice(0, index))?.[0].length ?? 0);
}

function lineStart(text: string, index: number): number {
  return index === 0 ? 0 : text.lastIndexOf('\n', index - 1) + 1;
}

function lineEnd(text: string, index: number): number {
  const end = text.indexOf('\n', index);
  return end === -1 ? text.length : end;
}

function destination(text: string, from: number, key: string, far: boolean): number | undefined {
  const [start, end] = [lineStart(text, from), lineEnd(text, from)];
  if (key === 'ArrowLeft' || key === 'ArrowRight') return neighbour(text, from, key === 'ArrowRight', far);
  if (key === 'Home') return far ? 0 : start;
  if (key === 'End') return far ? text.length : end;
  if (key === 'ArrowUp') return start === 0 ? 0 : Math.min(lineStart(text, start - 1) + from - start, start - 1);
  if (key === 'ArrowDown') return end === text.length ? end : Math.min(end + 1 + from - start, lineEnd(text, end + 1));
  return undefined;
}

export function editWithKey(
  field: Element,
  key: string,
  { ctrlKey, metaKey, shiftKey }: Omit<Modifiers, 'altKey'>,
): void {
  if (!isTextField(field)) return rich().editWithKey(field, key, { ctrlKey, metaKey, shiftKey });
  const [{ start, end }, text] = [selectionOf(field), textOf(field)];
  const far = ctrlKey || metaKey;
  if (key === 'Backspace') {
    return replace(field, start < end ? start : neighbour(text, start, false, far), end, null, 'deleteContentBackward');
  }
  if (key === 'Delete') {
    return replace(field, start, start < end ? end : neighbour(text, end, true, far), null, 'deleteContentForward');
  }
  const collapses = start < end && !shiftKey && (key === 'ArrowLeft' || key === 'ArrowRight');
  const to = collapses
    ? key === 'ArrowLeft'
      ? start
      : end
    : destination(text, Math.min(fieldOf(field).focus, text.length), key, far);
  if (to !== undefined) moveCaret(field, shiftKey ? fieldOf(field).anchor : to, to);
}
