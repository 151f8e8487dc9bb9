/** The order that Tab follows: https://html.spec.whatwg.org/#sequential-focus-navigation */

import { current } from '../dom/current';
import type { Element } from '../dom/element';
import { flatChildren } from '../dom/flat-tree';
import type { Node } from '../dom/node';
import { SCOPE, SHADOW } from '../dom/slots';
import { htmlName, isElement } from '../dom/tree';
import { focus, focusedElement, focusState, isFocusable, moveFocus, tabIndexOf } from './focus';
import { selectAll } from './forms/field';
import { inputType, isTextField } from './forms/kinds';
import { areInOneGroup, checkedInGroup } from './forms/radios';

const ownsScope = (element: Element): boolean => element[SHADOW] !== null || htmlName(element) === 'slot';

/** The elements of a scope that may be stops, and `start`, in order. Those of inner scopes follow their owners. */
function scopeOrder(owner: Node, start: Element | null): Element[] {
  const members: Element[] = [];
  const pending = flatChildren(owner).reverse();
  for (let node = pending.pop(); node; node = pending.pop()) {
    if (!isElement(node)) continue;
    if (node === start || ownsScope(node) || (tabIndexOf(node) ?? -1) >= 0) members.push(node);
    if (!ownsScope(node)) for (const child of flatChildren(node).reverse()) pending.push(child);
  }
  const groups = Map.groupBy(members, (element) => Math.max(tabIndexOf(element) ?? 0, 0) || Number.MAX_SAFE_INTEGER);
  return [...groups]
    .sort(([a], [b]) => a - b)
    .flatMap(([, group]) => group)
    .flatMap((element) => {
      const inner = ownsScope(element) ? scopeOrder(element, start) : [];
      const isSkipped = (tabIndexOf(element) ?? 0) < 0 && !inner.includes(start!);
      return isSkipped ? [element] : [element, ...inner];
    });
}

/** A group of radio buttons is one stop: the checked one, or else the first that is reached. */
function isStop(element: Element, from: Element | null): boolean {
  if ((tabIndexOf(element) ?? -1) < 0) return false;
  if (inputType(element) === 'radio') {
    if ((from && areInOneGroup(from, element)) || (checkedInGroup(element) ?? element) !== element) return false;
  }
  return isFocusable(element);
}

/** Moves the focus as Tab or Shift+Tab does. Past either end it leaves the page, and the next Tab comes back in. */
export function focusNext(backwards: boolean): void {
  const from = focusedElement();
  const start = from ?? (focusState.startingPoint?.[SCOPE] ? focusState.startingPoint : null);
  const order = scopeOrder(current.document, start);
  if (backwards) order.reverse();
  const next = order.slice(order.indexOf(start!) + 1).find((element) => isStop(element, from));
  focusState.startingPoint = null;
  focusState.byMouse = false;
  if (!next) return moveFocus(null);
  if (htmlName(next) === 'input' && isTextField(next)) selectAll(next);
  focus(next);
}
