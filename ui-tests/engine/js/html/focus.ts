/** Which element has the focus, and how it moves: https://html.spec.whatwg.org/#focus */

import { attribute, hasAttribute } from '../dom/attributes';
import { current } from '../dom/current';
import type { Element } from '../dom/element';
import { fire } from '../dom/event-target';
import { FocusEvent } from '../dom/events';
import { flatAncestry } from '../dom/flat-tree';
import type { Node } from '../dom/node';
import type * as selections from '../dom/selection';
import { DOCUMENT, FIRST, LOCAL_NAME, PARENT, SCOPE, SHADOW, SHADOW_INIT } from '../dom/slots';
import { contains, descendants, firstChildNamed, htmlName, retarget, rootOf, shadowContains } from '../dom/tree';
import { loadModule } from '../idl/lazy';
import { parseInteger } from '../idl/strings';
import { isEditable, isEditingHost } from './editable';
import { isDisabled, isTextField } from './forms/kinds';
import { setState, topModal } from './states';
import { presentation } from './steps';

export interface FocusOptions {
  preventScroll?: boolean;
  focusVisible?: boolean;
}

/** What a form control does when it gains or loses the focus. */
export const ON_FOCUS = Symbol('focus steps');
type Focusable = Element & { [ON_FOCUS]?(focused: boolean): void };

const CONTROLS = new Set(['button', 'input', 'select', 'textarea', 'iframe']);

export const focusState = {
  /** Whether a key has gone down since the last mouse button did. */
  fromKeyboard: false,
  /** Whether the last focus that no script gave came from the mouse. */
  byMouse: false,
  /** What `focus({ focusVisible })` asked for the element that has the focus. */
  stated: undefined as boolean | undefined,
  /** Where Tab starts when nothing has the focus: the last element that was clicked. */
  startingPoint: null as Element | null,
};

let focused: Focusable | null = null;

/** It may be inside a shadow tree. */
export function focusedElement(): Element | null {
  if (focused && focused[SCOPE] === null) {
    setState(focused, 'focus', false);
    focused = null;
  }
  return focused;
}

/** The focused element as a document or a shadow root sees it. */
export function activeElementIn(root: Node): Element | null {
  const element = focusedElement();
  const seen = element && (retarget(element, root) as Element);
  return seen && rootOf(seen) === root ? seen : null;
}

export function isSummary(element: Element): boolean {
  return htmlName(element[PARENT]) === 'details' && firstChildNamed(element[PARENT], 'summary') === element;
}

function isFocusableByDefault(element: Element): boolean {
  const name = element[LOCAL_NAME];
  if (name === 'a' || name === 'area') return hasAttribute(element, 'href') && !isEditable(element);
  if (name === 'audio' || name === 'video') return hasAttribute(element, 'controls');
  return CONTROLS.has(name) || (name === 'summary' && isSummary(element)) || isEditingHost(element);
}

/** The element's place in the Tab order, or undefined if it cannot take the focus. */
export function tabIndexOf(element: Element): number | undefined {
  return parseInteger(attribute(element, 'tabindex')) ?? (isFocusableByDefault(element) ? 0 : undefined);
}

export function isInert(element: Element): boolean {
  const modal = topModal();
  for (const each of flatAncestry(element)) {
    if (hasAttribute(each, 'inert')) return true;
    if (each === modal) return false;
  }
  return modal !== undefined;
}

export const delegatesFocus = (element: Element): boolean => element[SHADOW]?.[SHADOW_INIT].delegatesFocus === true;

export function isFocusable(element: Element): boolean {
  if (tabIndexOf(element) === undefined && htmlName(element) !== 'dialog') return false;
  if (element[SCOPE] === null || element[DOCUMENT] !== current.document || delegatesFocus(element)) return false;
  return !isDisabled(element) && !isInert(element) && presentation.isVisible(element);
}

/** The element inside another that takes the focus for it: https://html.spec.whatwg.org/#focus-delegate */
export function focusDelegate(container: Element, onlyAutofocus = false): Element | null {
  const all = descendants(delegatesFocus(container) ? container[SHADOW]! : container);
  const wanted = all.filter((element) => hasAttribute(element, 'autofocus'));
  const inOrder = htmlName(container) === 'dialog' ? all.filter((element) => (tabIndexOf(element) ?? 0) >= 0) : all;
  for (const candidate of onlyAutofocus ? wanted : [...wanted, ...inOrder]) {
    const area = focusableArea(candidate);
    if (area) return area;
  }
  return null;
}

export function focusableArea(element: Element): Element | null {
  if (!delegatesFocus(element)) return isFocusable(element) ? element : null;
  return shadowContains(element, focusedElement()) ? focused : focusDelegate(element);
}

function announce(target: Element, type: string, bubbling: string, relatedTarget: Element | null): void {
  const init = { relatedTarget, composed: true, view: current.window };
  fire(target, new FocusEvent(type, init));
  fire(target, new FocusEvent(bubbling, { ...init, bubbles: true }));
}

/** An editor that takes the focus takes the caret too. */
function placeCaret(host: Element): void {
  const { focusPoint, selectBetween } = loadModule<typeof selections>('dom/selection.ts');
  if (contains(host, focusPoint()?.node ?? null)) return;
  let node: Node = host;
  while (node[FIRST] !== null && htmlName(node[FIRST]) !== 'br') node = node[FIRST];
  selectBetween({ node, offset: 0 }, { node, offset: 0 });
}

/** Chromium's rule for `:focus-visible`. */
export function showsFocus(element: Element): boolean {
  if (element !== focusedElement()) return false;
  const takesKeys = isTextField(element) || htmlName(element) === 'select' || isEditable(element);
  return focusState.stated ?? (takesKeys || focusState.fromKeyboard || !focusState.byMouse);
}

export function moveFocus(next: Focusable | null, isVisible?: boolean): void {
  const previous: Focusable | null = focusedElement();
  if (previous === next) return;
  if (previous) {
    focused = null;
    setState(previous, 'focus', false);
    previous[ON_FOCUS]?.(false);
    announce(previous, 'blur', 'focusout', next);
    // A listener that moved the focus itself has the last word.
    if (focusedElement()) return;
  }
  if (next === null || next[SCOPE] === null) return;
  focused = next;
  focusState.stated = isVisible === undefined ? undefined : Boolean(isVisible);
  setState(next, 'focus', true);
  next[ON_FOCUS]?.(true);
  if (isEditingHost(next)) placeCaret(next);
  announce(next, 'focus', 'focusin', previous);
}

export function focus(element: Element, options?: FocusOptions | null): void {
  const preventScroll = options?.preventScroll;
  const control = htmlName(element) === 'label' ? (Reflect.get(element, 'control') as Element | null) : null;
  const area = element === focusedElement() ? null : (focusableArea(element) ?? (control && focusableArea(control)));
  if (!area) return;
  moveFocus(area, options?.focusVisible);
  if (!preventScroll) presentation.reveal(area);
}

export function blur(element: Element): void {
  const now = focusedElement();
  if (element === now || (delegatesFocus(element) && shadowContains(element[SHADOW]!, now))) moveFocus(null);
}

/** HTML's focus fixup, with the events that Chromium sends for it. */
export function dropLostFocus(): void {
  const element = focusedElement();
  if (element && !isFocusable(element)) moveFocus(null);
}

/** Chromium takes the focus away, with events, before it removes the element. */
export function blurLeaving(root: Node, itself: boolean): void {
  if (focused === null || !shadowContains(root, focused)) return;
  const shadow = (root as Element)[SHADOW];
  const stays = root === focused || (shadow && shadowContains(shadow, focused));
  if (itself || !stays) moveFocus(null);
}

/** https://html.spec.whatwg.org/#the-autofocus-attribute, which applies once in the life of a page. */
const autofocus = { done: false, candidates: [] as Element[] };

export function noteAutofocus(element: Element, { name }: { name: string }, _old: unknown, value: string | null): void {
  if (name === 'autofocus' && value !== null && !autofocus.done) autofocus.candidates.push(element);
}

export function flushAutofocus(): void {
  if (!autofocus.candidates.some((element) => element[SCOPE] !== null)) return;
  const area = focusedElement() ?? autofocus.candidates.map(focusableArea).find(Boolean);
  autofocus.candidates = [];
  autofocus.done = Boolean(area);
  if (area) focus(area);
}
