/** Which element has the focus, how it moves, and the order that Tab follows. */

import { computedValue } from '../css/declaration';
import { flushLayout } from '../layout/flush';
import { scrollIntoView } from '../layout/scroll';
import { native } from '../native';
import { current } from './current';
import type { Element } from './element';
import { fire } from './event-target';
import { FocusEvent } from './events';
import { mirrorState } from './mirror';
import { descendants, elementAncestry, inTreeOrder, removal } from './node';

export interface FocusOptions {
  preventScroll?: boolean;
}

/** What form controls add to an element for the sake of focus. */
interface Focusable extends Element {
  _focusChanged?(focused: boolean): void;
  _isTabStop?(): boolean;
  select?(): void;
}

const CONTROLS = new Set(['button', 'input', 'select', 'textarea', 'summary']);

export const focusState = {
  /** Whether the last input came from the keyboard, which is when `:focus-visible` matches. */
  fromKeyboard: true,
  /** Where Tab starts when nothing has the focus: the last element that was clicked. */
  startingPoint: null as Element | null,
  /** Open modal dialogs, innermost last. Everything outside the last is inert. */
  modals: [] as Element[],
};

let focused: Focusable | null = null;
/** The copy that was given the focus state. An element that was removed, or put back, has lost it. */
let focusedHandle = -1;

export function focusedElement(): Element | null {
  if (focused && !focused.isConnected) {
    mirrorState(focused, 'focus', false);
    focused = null;
  }
  if (focused && focused._handle !== focusedHandle) {
    focusedHandle = focused._handle;
    mirrorState(focused, 'focus', true);
  }
  return focused;
}

/** The element's place in the Tab order, or undefined if it cannot take the focus. */
export function tabIndexOf(element: Element): number | undefined {
  const explicit = Number.parseInt(element.getAttribute('tabindex') ?? '', 10);
  if (!Number.isNaN(explicit)) return explicit;
  return CONTROLS.has(element.localName) || (element.localName === 'a' && element.hasAttribute('href')) ? 0 : undefined;
}

export function isInert(element: Element): boolean {
  const modal = focusState.modals.findLast((dialog) => dialog.isConnected);
  return (modal && !modal.contains(element)) || elementAncestry(element).some((each) => each.hasAttribute('inert'));
}

export function isFocusable(element: Element): boolean {
  if (tabIndexOf(element) === undefined || !element.isConnected || element._disabled || isInert(element)) return false;
  flushLayout();
  return native.rects(element._handle).length > 0 && computedValue(element, 'visibility') === 'visible';
}

function announce(target: Element, type: string, bubbling: string, relatedTarget: Element | null): void {
  fire(target, new FocusEvent(type, { relatedTarget, composed: true }));
  fire(target, new FocusEvent(bubbling, { relatedTarget, composed: true, bubbles: true }));
}

export function moveFocus(next: Focusable | null): void {
  const previous: Focusable | null = focusedElement();
  if (previous === next) return;
  if (previous) {
    focused = null;
    mirrorState(previous, 'focus', false);
    previous._focusChanged?.(false);
    announce(previous, 'blur', 'focusout', next);
    // A listener that moved the focus itself has the last word.
    if (focusedElement()) return;
  }
  if (!next?.isConnected) return;
  focused = next;
  focusedHandle = next._handle;
  mirrorState(next, 'focus', true);
  next._focusChanged?.(true);
  announce(next, 'focus', 'focusin', previous);
}

export function focus(element: Element, options?: FocusOptions): void {
  if (element === focusedElement() || !isFocusable(element)) return;
  moveFocus(element);
  if (!options?.preventScroll) scrollIntoView(element, { block: 'nearest', inline: 'nearest', behavior: 'instant' });
}

export function blur(element: Element): void {
  if (element === focusedElement()) moveFocus(null);
}

/** HTML's focus fixup, with the events that Chromium sends for it. */
export function dropLostFocus(): void {
  const element = focusedElement();
  if (element && !isFocusable(element)) moveFocus(null);
}

removal.before = (root, itself) => {
  if (focused && (itself || root !== focused) && root.contains(focused)) moveFocus(null);
};

function isTabStop(element: Focusable): boolean {
  return (tabIndexOf(element) ?? -1) >= 0 && (element._isTabStop?.() ?? true) && isFocusable(element);
}

/** Moves the focus as Tab or Shift+Tab does. Past either end it leaves the page, and the next Tab comes back in. */
export function focusNext(backwards: boolean): void {
  const start = focusedElement() ?? (focusState.startingPoint?.isConnected ? focusState.startingPoint : null);
  const rank = (element: Element): number => Math.max(tabIndexOf(element) ?? 0, 0) || Number.MAX_SAFE_INTEGER;
  const stops = descendants(current.document, (element) => element === start || isTabStop(element));
  stops.sort((a, b) => rank(a) - rank(b) || inTreeOrder(a, b));
  if (backwards) stops.reverse();
  const next: Focusable | undefined = stops[start ? stops.indexOf(start) + 1 : 0];
  focusState.startingPoint = null;
  if (!next) return moveFocus(null);
  if (next.localName === 'input') next.select?.();
  focus(next);
}
