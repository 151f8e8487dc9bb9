/** The ways to find elements. */

import type * as api from '../../types/test';
import type { Element } from '../dom/element';
import type { Node } from '../dom/node';
import { childrenOf, descendants, TEXT_NODE } from '../dom/tree';
import { collapseSpace, renderedText } from '../view/rendered-text';
import { isShown } from '../view/geometry';
import { isRegExp, show } from './arguments';
import { Reading } from './names';
import { lenientRoleOf, roleOf } from './roles';
import { STATES } from './states';

export type TextMatch = string | RegExp;

const UNSEEN = new Set(['head', 'title', 'script', 'style', 'option']);

/** A test for text: a regular expression, or else a substring or, if `exact`, the whole text. */
function matcher(match: unknown, exact = false): (text: string) => boolean {
  if (isRegExp(match)) return (text) => text.search(match) !== -1;
  const wanted = typeof match === 'string' ? collapseSpace(match).normalize() : '';
  if (wanted === '')
    throw new TypeError(`the text must be a regular expression or a string that is not blank, not ${show(match)}`);
  return (text) => (exact ? text.normalize() === wanted : text.normalize().includes(wanted));
}

/** Of several matches, those that show; if none does, all of them, so that the failure can say why. */
function preferShown(elements: Element[]): Element[] {
  const shown = elements.length > 1 ? elements.filter(isShown) : elements;
  return shown.length > 0 ? shown : elements;
}

/** The elements with just that text, or if there are none those with more. */
function bestMatches(
  elements: Element[],
  textsOf: (element: Element) => string[],
  match: TextMatch,
  exact: boolean,
): Element[] {
  const [test, whole] = [matcher(match, exact), matcher(match, true)];
  const texts = new Map(elements.map((element) => [element, textsOf(element)]));
  const shown = preferShown(elements.filter((element) => texts.get(element)!.some(test)));
  const exactly = shown.filter((element) => texts.get(element)!.some(whole));
  return exactly.length > 0 ? exactly : shown;
}

export function byAttribute(scope: Node, name: string, value: string): Element[] {
  return preferShown(descendants(scope, (element) => element.getAttribute(name) === value));
}

export function byAttributeText(scope: Node, name: string, match: TextMatch, exact: boolean): Element[] {
  const all = descendants(scope, (element) => element.hasAttribute(name));
  return bestMatches(all, (element) => [collapseSpace(element.getAttribute(name)!)], match, exact);
}

export function byLabel(scope: Node, match: TextMatch, exact: boolean): Element[] {
  const reading = new Reading();
  return bestMatches(descendants(scope), (element) => reading.labelTextsOf(element), match, exact);
}

const textOf = (element: Element): string => collapseSpace(element.textContent);

export function hasText(element: Element, match: TextMatch): boolean {
  return matcher(match)(textOf(element));
}

/** The innermost elements with the text. */
export function byText(scope: Node, match: TextMatch, exact: boolean): Element[] {
  const test = matcher(match, exact);
  const all = descendants(scope, (element) => !UNSEEN.has(element.localName) && test(textOf(element)));
  const parents = new Set<unknown>(all.map((element) => element.parentNode));
  const innermost = all.filter((element) => !parents.has(element) && !['html', 'body'].includes(element.localName));
  return bestMatches(innermost, (element) => [textOf(element)], match, exact);
}

export function byRole(scope: Node, role: string, options: api.RoleOptions): Element[] {
  const { name, exact, includeHidden, ...states } = options;
  const reading = new Reading(includeHidden);
  const wanted = Object.entries(states).filter(([, value]) => value !== undefined);
  const find = (read: typeof roleOf): Element[] => {
    const all = descendants(scope, (element) => read(element) === role && reading.isExposed(element)).filter(
      (element) => wanted.every(([state, value]) => STATES[state](element) === value),
    );
    if (name === undefined) return all;
    const names = all.map((element) => reading.nameOf(element));
    const named = (test: (text: string) => boolean): Element[] => all.filter((_, index) => test(names[index]));
    const exactly = named(matcher(name, true));
    return exact || exactly.length > 0 ? exactly : named(matcher(name));
  };
  const found = find(roleOf);
  return found.length > 0 ? found : find((element) => (roleOf(element) ? undefined : lenientRoleOf(element)));
}

/** Whether an element shows the text, in one run of it or across its inline children. */
export function showsText(root: Element, match: TextMatch): boolean {
  const test = matcher(match);
  const own = (element: Element): string =>
    collapseSpace(
      childrenOf(element)
        .map((child) => (child.nodeType === TEXT_NODE ? child.textContent : '\0'))
        .join(''),
    );
  // Most assertions are met by one element's own text, which needs no walk over computed styles.
  const direct = descendants(root, (element) => element.firstChild?.nodeType === TEXT_NODE && test(own(element)));
  if (direct.some((element) => element.localName !== 'textarea' && !element.firstElementChild && isShown(element)))
    return true;
  const text = renderedText(root);
  return text.split('\n').some(test) || test(collapseSpace(text));
}
