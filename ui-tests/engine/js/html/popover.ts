/** https://html.spec.whatwg.org/#the-popover-attribute */

import { attribute, hasAttribute } from '../dom/attributes';
import type { Element } from '../dom/element';
import { flatAncestry } from '../dom/flat-tree';
import { elementById } from '../dom/indexes';
import { steps } from '../dom/steps';
import { rootOf, shadowContains } from '../dom/tree';
import { fail, isObject } from '../idl/convert';
import type { HTMLElement } from './element';
import { announceToggle, queueToggle } from './elements/toggle';
import { focus, focusDelegate, focusedElement } from './focus';
import { setState, states } from './states';

const showing = states['popover-open'];
const details = new WeakMap<Element, { invoker: Element | null; previousFocus: Element | null }>();
/** Targets that were set as properties, and so need no id. */
export const explicitTargets = new WeakMap<Element, Element>();

const kindOf = (element: Element): string | null => (element as HTMLElement).popover ?? null;
const dismissible = (): Element[] => [...showing].filter((popover) => kindOf(popover) !== 'manual');

/** Whether a popover is in the state that the change starts from. */
function isReady(popover: Element, toShow: boolean): boolean {
  if (kindOf(popover) === null) fail('NotSupportedError', 'the element has no popover attribute');
  if (showing.has(popover) === toShow) return false;
  if (!popover.isConnected) fail('InvalidStateError', 'the popover is not in a document');
  if (states.modal.has(popover)) fail('InvalidStateError', 'the element is open as a modal dialog');
  return true;
}

/** Hides the popovers that were shown after the last one that holds any of these elements. */
export function hidePopoversOutside(...elements: (Element | null)[]): void {
  const around = elements.flatMap(flatAncestry);
  for (const popover of dismissible().reverse()) {
    if (around.includes(popover)) return;
    hide(popover, false);
  }
}

function dropInvalid(): void {
  for (const popover of showing)
    if (!popover.isConnected || kindOf(popover) === null) setState(popover, 'popover-open', false);
}

function show(popover: Element, invoker: Element | null): void {
  if (!isReady(popover, true) || !announceToggle(popover, true, invoker) || !isReady(popover, true)) return;
  if (!steps.removed.includes(dropInvalid)) {
    steps.removed.push(dropInvalid);
    steps.attributeChanged.push(dropInvalid);
  }
  if (kindOf(popover) === 'auto') hidePopoversOutside(popover, invoker);
  details.set(popover, { invoker, previousFocus: focusedElement() });
  setState(popover, 'popover-open', true);
  const wanted = hasAttribute(popover, 'autofocus') ? popover : focusDelegate(popover, popover.localName !== 'dialog');
  if (wanted) focus(wanted);
  queueToggle(popover, true, invoker);
}

function hide(popover: Element, restoresFocus: boolean): void {
  if (!showing.has(popover)) return;
  if (kindOf(popover) !== 'manual') hidePopoversOutside(popover);
  announceToggle(popover, false);
  if (!showing.has(popover)) return;
  const { previousFocus } = details.get(popover)!;
  const hadFocus = shadowContains(popover, focusedElement());
  setState(popover, 'popover-open', false);
  queueToggle(popover, false);
  if (restoresFocus && hadFocus && previousFocus) focus(previousFocus, { preventScroll: true });
}

export function showPopover(this: Element, options: { source?: Element } = {}): void {
  show(this, options?.source ?? null);
}

export function hidePopover(this: Element): void {
  if (isReady(this, false)) hide(this, true);
}

export function togglePopover(this: Element, options: boolean | { force?: boolean; source?: Element } = {}): boolean {
  const { force = !showing.has(this), source = null } = isObject(options) ? options : { force: Boolean(options) };
  if (force) show(this, source);
  else hidePopover.call(this);
  return showing.has(this);
}

export function popoverTargetOf(button: Element): Element | null {
  const id = attribute(button, 'popovertarget');
  return id === null ? null : id === '' ? (explicitTargets.get(button) ?? null) : elementById(rootOf(button), id);
}

/** What a click on a button does to its popover. */
export function actOnPopover(button: Element, popover: Element | null, action: string): void {
  if (!popover?.isConnected || kindOf(popover) === null || states.modal.has(popover)) return;
  if (!showing.has(popover) && action !== 'hide') show(popover, button);
  else if (action !== 'show') hide(popover, true);
}

/** https://html.spec.whatwg.org/#light-dismiss-open-popovers */
export function lightDismiss(pressed: Element, released: Element): void {
  const invoked = flatAncestry(released).map(popoverTargetOf);
  hidePopoversOutside(pressed, released, ...invoked);
}

/** What Escape does. Returns whether there was a popover to close. */
export function closeTopPopover(): boolean {
  const top = dismissible().at(-1);
  if (top) hide(top, true);
  return top !== undefined;
}
