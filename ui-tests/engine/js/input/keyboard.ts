/** Key events, and what keys do when the app does not cancel them. */

import { current } from '../dom/current';
import type { Element } from '../dom/element';
import { fire } from '../dom/event-target';
import { InputEvent, KeyboardEvent, MODIFIER_KEYS, type Modifiers, NO_MODIFIERS } from '../dom/events';
import { focus, focusNext, focusState } from '../dom/focus';
import type { HTMLDialogElement, HTMLElement } from '../dom/html-elements';
import { announceChoice } from '../forms/control';
import { HTMLInputElement } from '../forms/input';
import { HTMLSelectElement } from '../forms/select';
import { TextControl } from '../forms/text-control';
import { layoutState } from '../layout/flush';
import { scrollFrom } from '../layout/scroll';
import { editWithKey, insertText } from './editing';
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

function send(type: string, key: Key, extra: object = {}): boolean {
  const init = { ...key, ...modifiers, which: key.keyCode, bubbles: true, cancelable: true, composed: true, ...extra };
  return fire(current.document.activeElement, new KeyboardEvent(type, { ...init, view: current.window }));
}

function isButton(element: Element): boolean {
  const type = element instanceof HTMLInputElement ? element.type : element.localName;
  return ['button', 'submit', 'reset', 'summary'].includes(type);
}

function scrollWithKey(target: Element, key: string): void {
  const page = PAGE_SHARE * (target === current.document.body ? current.viewport.height : target.clientHeight);
  const far: Record<string, number> = { PageUp: -page, PageDown: page, Home: -Infinity, End: Infinity };
  const [x, y] = ARROWS[key] ?? [0, 0];
  const from =
    target === current.document.body && focusState.startingPoint?.isConnected ? focusState.startingPoint : target;
  scrollFrom(from, { x: x * ARROW_PIXELS, y: far[key] ?? y * ARROW_PIXELS });
}

/** Arrow keys in controls that step through values. Returns whether the control took the key. */
function stepControl(target: Element, [x, y]: [number, number]): boolean {
  if (target instanceof HTMLSelectElement) {
    const options = target.options.filter((option) => !option.disabled);
    const next = options[options.indexOf(target.selectedOptions[0]) + x + y];
    if (next) target._pick([next]);
  } else if (target instanceof HTMLInputElement && target.type === 'radio') {
    const group = target._group().filter((input) => !input._disabled);
    const next = group.at((group.indexOf(target) + x + y) % group.length)!;
    focus(next);
    next.click();
  } else if (target instanceof HTMLInputElement && (target.type === 'range' || (target.type === 'number' && y !== 0))) {
    const before = target.value;
    if (!target.readOnly) target.stepUp(x - y);
    if (target.value !== before) announceChoice(target);
  } else {
    return false;
  }
  return true;
}

function command(target: Element, key: string): void {
  if (key === 'Tab') return focusNext(modifiers.shiftKey);
  if (key === 'Escape') return (focusState.modals.at(-1) as HTMLDialogElement | undefined)?.requestClose();
  if (ARROWS[key] && stepControl(target, ARROWS[key])) return;
  if (target instanceof TextControl && target._isText) editWithKey(target, key, modifiers);
  else scrollWithKey(target, key);
}

function type(target: Element, key: string): void {
  if (key === 'Enter' && isButton(target)) return (target as HTMLElement).click();
  if (key === 'Enter' && target instanceof HTMLInputElement) {
    const lineBreak = { bubbles: true, cancelable: true, composed: true, inputType: 'insertLineBreak' };
    if (target._isText && !fire(target, new InputEvent('beforeinput', lineBreak))) return;
    target._commit();
    return target.form?._submitImplicitly();
  }
  if (target instanceof TextControl && target._isText) insertText(target, key === 'Enter' ? '\n' : key);
}

export function keyDown(key: Key): void {
  if (Object.hasOwn(MODIFIER_KEYS, key.key)) {
    modifiers[MODIFIER_KEYS[key.key]] = true;
  } else if (!focusState.fromKeyboard) {
    focusState.fromKeyboard = layoutState.dirty = true;
  }
  if (!send('keydown', key)) return;
  const target = current.document.activeElement;
  const types =
    (isCharacter(key.key) || key.key === 'Enter') && !modifiers.ctrlKey && !modifiers.metaKey && !modifiers.altKey;
  if (!types) return command(target, key.key);
  if (key.key === 'Enter' && target.localName === 'a') return (target as HTMLElement).click();
  if (key.key === ' ' && (isButton(target) || (target instanceof HTMLInputElement && target._isCheckable)))
    armed = target;
  const charCode = key.key === 'Enter' ? 13 : key.key.codePointAt(0);
  if (send('keypress', key, { charCode, keyCode: charCode, which: charCode }))
    type(current.document.activeElement, key.key);
}

export function keyUp(key: Key): void {
  if (Object.hasOwn(MODIFIER_KEYS, key.key)) modifiers[MODIFIER_KEYS[key.key]] = false;
  const proceed = send('keyup', key);
  if (key.key !== ' ') return;
  const target = armed;
  armed = null;
  if (proceed && target === current.document.activeElement) (target as HTMLElement).click();
}
