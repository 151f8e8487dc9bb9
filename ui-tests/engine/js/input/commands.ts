/** Copy, cut and paste, and `document.execCommand`: https://w3c.github.io/editing/docs/execCommand/ */

import { current } from '../dom/current';
import type { Element } from '../dom/element';
import { NO_MODIFIERS } from '../dom/events';
import { selection } from '../dom/selection';
import { isEditingHost } from '../html/editable';
import { focusedElement } from '../html/focus';
import { selectionOf, textOf } from '../html/forms/field';
import { inputType, isTextField } from '../html/forms/kinds';
import { fail } from '../idl/convert';
import { words } from '../idl/interface';
import { copy, paste } from '../web/clipboard';
import { noteMissing } from '../web/missing';
import { editWithKey, insertText, rich, selectContents } from './editing';

/** Browsers have these, and the host does not. */
const FORMATTING = `backcolor bold createlink fontname fontsize forecolor formatblock hilitecolor indent inserthorizontalrule
  inserthtml insertimage insertorderedlist insertunorderedlist italic justifycenter justifyfull justifyleft justifyright
  outdent redo removeformat strikethrough subscript superscript underline undo unlink`;

function editor(): Element | null {
  const element = focusedElement();
  return element && (isTextField(element) || isEditingHost(element)) ? element : null;
}

const eventTarget = (): Element => focusedElement() ?? current.document.activeElement;

function selectedText(): string {
  const field = editor();
  if (!field || !isTextField(field)) return selection.toString();
  const { start, end } = selectionOf(field);
  return inputType(field) === 'password' ? '' : textOf(field).slice(start, end);
}

export function copySelection(type: 'copy' | 'cut'): void {
  const [field, text] = [editor(), selectedText()];
  if (copy(eventTarget(), type, text) && type === 'cut' && field && text) insertText(field, '', 'deleteByCut');
}

export function pasteClipboard(): void {
  const text = paste(eventTarget());
  const field = editor();
  if (text && field) insertText(field, text, 'insertFromPaste');
}

export function selectEverything(): void {
  const field = editor();
  if (field) selectContents(field);
  else if (current.document.body) selection.selectAllChildren(current.document.body);
}

function insertBreak(field: Element, soft: boolean): void {
  if (isTextField(field)) insertText(field, '\n');
  else rich().insertBreak(field, soft);
}

const ON_SELECTION: Record<string, () => void> = {
  copy: () => copySelection('copy'),
  cut: () => copySelection('cut'),
  selectall: selectEverything,
};

const IN_EDITOR: Record<string, (field: Element, value: string) => void> = {
  inserttext: (field, value) => insertText(field, value),
  insertparagraph: (field) => insertBreak(field, false),
  insertlinebreak: (field) => insertBreak(field, true),
  delete: (field) => editWithKey(field, 'Backspace', NO_MODIFIERS),
  forwarddelete: (field) => editWithKey(field, 'Delete', NO_MODIFIERS),
};

export function queryCommandSupported(command: string): boolean {
  return [ON_SELECTION, IN_EDITOR].some((commands) => Object.hasOwn(commands, `${command}`.toLowerCase()));
}

export function queryCommandEnabled(command: string): boolean {
  return queryCommandSupported(command) && (`${command}`.toLowerCase() in ON_SELECTION || editor() !== null);
}

export function execCommand(command: string, _showsUi = false, value = ''): boolean {
  const name = `${command}`.toLowerCase();
  if (words(FORMATTING).includes(name) && editor()) {
    fail('NotSupportedError', `${noteMissing(`Document.execCommand("${command}")`)} is not supported by this host`);
  }
  if (!queryCommandEnabled(name)) return false;
  if (name in ON_SELECTION) ON_SELECTION[name]();
  else IN_EDITOR[name](editor()!, `${value}`);
  return true;
}
