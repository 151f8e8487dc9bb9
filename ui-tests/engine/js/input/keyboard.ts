/** Key events, and what keys do when the app does not cancel them. */

import { current } from '../dom/current';
import type { Element } from '../dom/element';
import { fire } from '../dom/event-target';
import { KeyboardEvent, MODIFIER_KEYS, type Modifiers, NO_MODIFIERS } from '../dom/events';
import { htmlName } from '../dom/tree';
import { isEditingHost } from '../html/editable';
import { click } from '../html/element';
import type { HTMLDialogElement } from '../html/elements/dialog';
import { focusedElement, focusState, isSummary } from '../html/focus';
import { buttonType, inputType, isTextField } from '../html/forms/kinds';
import type * as popovers from '../html/popover';
import { states, topModal } from '../html/states';
import type * as tabOrder from '../html/tab-order';
import { loadModule } from '../idl/lazy';
import { invalidate } from '../view/mirror';
import { scrollFrom } from '../view/scroll';
import type * as commands from './commands';
import type * as controls from './controls';
import type * as editing from './editing';
import { isCharacter, type Key } from './keys';

export const modifiers: Modifiers = { ...NO_MODIFIERS };

const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
const ARROW_PIXELS = 40;
/** The share of its height that a box scrolls by for a page. */
const PAGE_SHARE = 0.875;

/** The element on which Space went down. It is clicked when Space comes up. */
let armed: Element | null = null;

const keyTarget = (): Element => focusedElement() ?? current.document.activeElement;
const control = (): typeof controls => loadModule('input/controls.ts');
const editor = (): typeof editing => loadModule('input/editing.ts');
const takesText = (element: Element): boolean => isTextField(element) || isEditingHost(element);

function send(type: string, key: Key, extra: object = {}): boolean {
  const init = { ...key, ...modifiers, which: key.keyCode, bubbles: true, cancelable: true, composed: true, ...extra };
  return fire(keyTarget(), new KeyboardEvent(type, { ...init, view: current.window }));
}

function isButton(element: Element): boolean {
  return buttonType(element) !== '' || isSummary(element);
}

function scrollWithKey(target: Element, key: string): void {
  const page = PAGE_SHARE * (target === current.document.body ? current.viewport.height : target.clientHeight);
  const far: Record<string, number> = { PageUp: -page, PageDown: page, Home: -Infinity, End: Infinity };
  const [x, y] = ARROWS[key] ?? [0, 0];
  const from =
    target === current.document.body && focusState.startingPoint?.isConnected ? focusState.startingPoint : target;
  scrollFrom(from, { x: x * ARROW_PIXELS, y: far[key] ?? y * ARROW_PIXELS });
}

function closeTopLayer(): void {
  if (states['popover-open'].size > 0 && loadModule<typeof popovers>('html/popover.ts').closeTopPopover()) return;
  const dialog = topModal() as HTMLDialogElement | undefined;
  if (dialog && dialog.closedBy !== 'none') dialog.requestClose();
}

function shortcut(letter: string): void {
  const { copySelection, pasteClipboard, selectEverything } = loadModule<typeof commands>('input/commands.ts');
  if (letter === 'a') selectEverything();
  else if (letter === 'v') pasteClipboard();
  else copySelection(letter === 'c' ? 'copy' : 'cut');
}

function command(target: Element, key: string): void {
  if ((modifiers.ctrlKey || modifiers.metaKey) && /^[acvx]$/i.test(key)) return shortcut(key.toLowerCase());
  if (key === 'Tab') return loadModule<typeof tabOrder>('html/tab-order.ts').focusNext(modifiers.shiftKey);
  if (key === 'Escape') return closeTopLayer();
  const isControl = ['input', 'select'].includes(htmlName(target));
  if (isControl && ARROWS[key] && control().stepControl(target, ARROWS[key])) return;
  if (isControl && (key === 'Home' || key === 'End') && control().jumpControl(target, key === 'End')) return;
  if (takesText(target)) editor().editWithKey(target, key, modifiers);
  else scrollWithKey(target, key);
}

function type(target: Element, key: string): void {
  if (key === 'Enter' && isButton(target)) return click(target);
  if (key === 'Enter' && htmlName(target) === 'input') return control().enterInInput(target);
  if (key !== 'Enter' && htmlName(target) === 'select') return control().typeInSelect(target, key);
  if (key === 'Enter' && isEditingHost(target)) return editor().rich().insertBreak(target, modifiers.shiftKey);
  if (takesText(target)) editor().insertText(target, key === 'Enter' ? '\n' : key);
}

export function keyDown(key: Key): void {
  if (Object.hasOwn(MODIFIER_KEYS, key.key)) {
    modifiers[MODIFIER_KEYS[key.key]] = true;
  } else if (!focusState.fromKeyboard) {
    focusState.fromKeyboard = true;
    invalidate();
  }
  if (!send('keydown', key)) return;
  const target = keyTarget();
  const types =
    (isCharacter(key.key) || key.key === 'Enter') && !modifiers.ctrlKey && !modifiers.metaKey && !modifiers.altKey;
  if (!types) return command(target, key.key);
  if (key.key === 'Enter' && target.localName === 'a') return click(target);
  if (key.key === ' ' && (isButton(target) || ['checkbox', 'radio'].includes(inputType(target)))) armed = target;
  const charCode = key.key === 'Enter' ? 13 : key.key.codePointAt(0);
  if (send('keypress', key, { charCode, keyCode: charCode, which: charCode })) type(keyTarget(), key.key);
}

export function keyUp(key: Key): void {
  if (Object.hasOwn(MODIFIER_KEYS, key.key)) modifiers[MODIFIER_KEYS[key.key]] = false;
  const proceed = send('keyup', key);
  if (key.key !== ' ') return;
  const target = armed;
  armed = null;
  if (proceed && target === keyTarget()) click(target);
}
