/** Edits in text fields. */

import { fire } from '../dom/event-target';
import { InputEvent, type Modifiers } from '../dom/events';
import { redraw } from '../forms/appearance';
import type { TextControl } from '../forms/text-control';

function replace(field: TextControl, start: number, end: number, data: string | null, inputType: string): void {
  if (field.readOnly) return;
  const init = { bubbles: true, composed: true, inputType, data };
  if (!fire(field, new InputEvent('beforeinput', { ...init, cancelable: true }))) return;
  const text = field._rawText;
  const room = field.maxLength < 0 ? Infinity : Math.max(field.maxLength - (text.length - (end - start)), 0);
  const inserted = (data ?? '').slice(0, room);
  if (inserted === '' && start === end) return;
  field._committed ??= text;
  field._setText(text.slice(0, start) + inserted + text.slice(end));
  field._anchor = field._focus = start + inserted.length;
  fire(field, new InputEvent('input', init));
}

/** Puts text in place of the selection, as typing or pasting does. */
export function insertText(field: TextControl, text: string): void {
  const { selectionStart: start, selectionEnd: end } = field;
  if (text === '') return replace(field, start, end, null, 'deleteContentForward');
  const data = field.localName === 'input' ? text.replace(/\r?\n/g, ' ') : text;
  replace(field, start, end, data, text === '\n' ? 'insertLineBreak' : 'insertText');
}

/** The position one code point or one word before or after `index`. */
function neighbour(text: string, index: number, forwards: boolean, word: boolean): number {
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

export function editWithKey(field: TextControl, key: string, { ctrlKey, metaKey, shiftKey }: Modifiers): void {
  const { selectionStart: start, selectionEnd: end, _rawText: text } = field;
  const far = ctrlKey || metaKey;
  if (far && key.toLowerCase() === 'a') return field.select();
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
    : destination(text, Math.min(field._focus, text.length), key, far);
  if (to === undefined) return;
  field._focus = to;
  if (!shiftKey) field._anchor = to;
  redraw(field);
}
