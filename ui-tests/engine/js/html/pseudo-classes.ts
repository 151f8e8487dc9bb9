/** The pseudo-classes that depend on HTML: https://html.spec.whatwg.org/#pseudo-classes */

import { attribute, hasAttribute, setAttribute } from '../dom/attributes';
import { current } from '../dom/current';
import type { Element } from '../dom/element';
import { flatAncestry } from '../dom/flat-tree';
import { elementById } from '../dom/indexes';
import type { Node } from '../dom/node';
import { LOCAL_NAME, SHADOW } from '../dom/slots';
import { descendantText, findElement, htmlName, isElement, parentOrHost, shadowContains, versions } from '../dom/tree';
import { loadModule } from '../idl/lazy';
import { hasToken } from '../idl/strings';
import { isEditable } from './editable';
import { focusedElement, isSummary, showsFocus } from './focus';
import type * as forms from './forms/pseudo-classes';
import { canBeDisabled, inputType, isDisabled, isTextField } from './forms/kinds';
import { states } from './states';
import { percentDecode } from './urls';

export const CUSTOM_STATES = Symbol('custom states');

type Test = (element: Element) => boolean;

const FORM_STATES = `checked default indeterminate placeholder-shown required optional valid invalid user-valid
  user-invalid in-range out-of-range`;

const never: Test = () => false;
const isLink: Test = (element) => ['a', 'area'].includes(element[LOCAL_NAME]) && hasAttribute(element, 'href');
const isWritable: Test = (element) =>
  isTextField(element)
    ? inputType(element) !== 'color' && !hasAttribute(element, 'readonly') && !isDisabled(element)
    : isEditable(element);

/** https://html.spec.whatwg.org/#find-a-potential-indicated-element */
function indicatedBy(name: string): Element | null {
  const isAnchor = (element: Element): boolean => htmlName(element) === 'a' && attribute(element, 'name') === name;
  return name === '' ? null : (elementById(current.document, name) ?? findElement(current.document, isAnchor));
}

let target = { href: '', version: -1, element: null as Element | null };

export function targetElement(): Element | null {
  if (target.href !== current.href || target.version !== versions.references) {
    const fragment = current.href.includes('#') ? current.href.slice(current.href.indexOf('#') + 1) : '';
    const element = indicatedBy(fragment) ?? indicatedBy(percentDecode(fragment));
    target = { href: current.href, version: versions.references, element };
  }
  return target.element;
}

/** https://html.spec.whatwg.org/#scroll-to-the-fragment-identifier */
export function scrollToFragment(): void {
  const top = /#(top)?$/i.test(current.href) ? current.document.documentElement : null;
  const element = targetElement();
  for (const each of flatAncestry(element)) {
    if (attribute(each, 'hidden') === 'until-found') setAttribute(each, 'hidden', null);
    const parent = each.parentElement;
    if (parent && htmlName(parent) === 'details' && !isSummary(each)) setAttribute(parent, 'open', '');
  }
  (element ?? top)?.scrollIntoView();
}

/** https://html.spec.whatwg.org/#the-directionality */
function directionOf(element: Element): string {
  for (let node: Node | null = element; node !== null; node = parentOrHost(node)) {
    const stated = isElement(node)
      ? (attribute(node, 'dir')?.toLowerCase() ?? (htmlName(node) === 'bdi' && 'auto'))
      : null;
    if (stated === 'ltr' || stated === 'rtl') return stated;
    if (stated !== 'auto') continue;
    const letter = /\p{L}/u.exec(isTextField(node as Element) ? Reflect.get(node, 'value') : descendantText(node))?.[0];
    return /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufeff]/.test(letter ?? '') ? 'rtl' : 'ltr';
  }
  return 'ltr';
}

const TESTS: Record<string, Test> = {
  hover: (element) => states.hover.has(element),
  active: (element) => states.active.has(element),
  modal: (element) => states.modal.has(element),
  'popover-open': (element) => states['popover-open'].has(element),
  focus: (element) =>
    element === focusedElement() || (element[SHADOW] !== null && shadowContains(element[SHADOW], focusedElement())),
  'focus-visible': showsFocus,
  'focus-within': (element) => flatAncestry(focusedElement()).includes(element),
  target: (element) => element === targetElement(),
  open: (element) => ['details', 'dialog'].includes(htmlName(element)) && hasAttribute(element, 'open'),
  link: isLink,
  'any-link': isLink,
  '-webkit-any-link': isLink,
  disabled: isDisabled,
  enabled: (element) => canBeDisabled(element) && !isDisabled(element),
  'read-write': isWritable,
  'read-only': (element) => htmlName(element) !== '' && !isWritable(element),
  'dir(ltr)': (element) => directionOf(element) === 'ltr',
  'dir(rtl)': (element) => directionOf(element) === 'rtl',
  visited: never,
  autofill: never,
  '-webkit-autofill': never,
  fullscreen: never,
  '-webkit-full-screen': never,
  'picture-in-picture': never,
};

export function pseudoClass(name: string): Test | undefined {
  if (Object.hasOwn(TESTS, name)) return TESTS[name];
  if (name.startsWith('state('))
    return (element) => Reflect.get(element, CUSTOM_STATES)?.has(name.slice(6, -1)) === true;
  return hasToken(FORM_STATES, name) ? loadModule<typeof forms>('html/forms/pseudo-classes.ts').TESTS[name] : undefined;
}
