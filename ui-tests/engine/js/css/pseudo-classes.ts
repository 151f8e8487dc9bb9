/**
 * The pseudo-classes that the style engine parses but never matches. Each becomes an attribute selector, which has
 * the same specificity, and the attribute is set on the engine's copy of the matching elements only.
 */

import { current } from '../dom/current';
import type { Element } from '../dom/element';
import { focusedElement, focusState } from '../dom/focus';
import { mirrorAttribute } from '../dom/mirror';
import { elementAncestry } from '../dom/node';
import { controls } from '../forms/appearance';
import type { Control } from '../forms/control';

const where = (test: (control: Control) => unknown) => (): Element[] => [...controls].filter(test);

function focusVisible(): Element[] {
  const element = focusedElement();
  return element && (focusState.fromKeyboard || (element as Control)._isText) ? [element] : [];
}

const MATCHERS: Record<string, () => Element[]> = {
  'focus-visible': focusVisible,
  'focus-within': () => elementAncestry(focusedElement()),
  modal: () => focusState.modals,
  target: () => [current.document.getElementById(current.href.split('#')[1] ?? '')].filter((found) => found !== null),
  'placeholder-shown': where((control) => control._showsPlaceholder),
  indeterminate: where((control) => Reflect.get(control, 'indeterminate')),
  invalid: where((control) => control.willValidate && !control.validity.valid),
  valid: where((control) => control.willValidate && control.validity.valid),
  required: where((control) => control.required),
  optional: where((control) => !control.required),
  'read-only': where((control) => !control._isText || control.readOnly),
  'read-write': where((control) => control._isText && !control.readOnly),
};

/** Strings and escapes come first, so that a colon inside one is passed over. */
const PATTERN = new RegExp(`"[^"\\n]*"|'[^'\\n]*'|\\\\.|:(${Object.keys(MATCHERS).join('|')})(?![\\w-])`, 'g');

/** The pseudo-classes in use, the host's own sheet's among them, with the elements that are marked. */
const marked = new Map<string, Element[]>([
  ['focus-visible', []],
  ['modal', []],
]);

export function emulatePseudoClasses(css: string): string {
  if (!Object.keys(MATCHERS).some((name) => css.includes(`:${name}`))) return css;
  return css.replace(PATTERN, (whole: string, name?: string) => {
    if (!name) return whole;
    if (!marked.has(name)) marked.set(name, []);
    return `[tt-${name}]`;
  });
}

export function syncPseudoClasses(): void {
  for (const [name, before] of marked) {
    const now = MATCHERS[name]();
    const still = new Set(now);
    for (const element of before) if (!still.has(element)) mirrorAttribute(element, `tt-${name}`, null);
    // Setting a value that is already there costs nothing, and a rebuilt copy needs it again.
    for (const element of now) mirrorAttribute(element, `tt-${name}`, '');
    marked.set(name, now);
  }
}
