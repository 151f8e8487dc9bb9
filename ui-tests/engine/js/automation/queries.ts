/** Finds elements by their attributes and their text. */

import { attribute, hasAttribute } from '../dom/attributes';
import type { Element } from '../dom/element';
import type { Node } from '../dom/node';
import { FIRST, IDS, LOCAL_NAME, NEXT, SHADOW } from '../dom/slots';
import { descendantText, elementFrom, findElement } from '../dom/tree';
import { isShown } from '../view/geometry';
import { collapseSpace, renderedText } from '../view/rendered-text';
import { isRegExp, show } from './arguments';
import { elementsUnder, outerElementOf, textWithin } from './scope';

export type TextMatch = string | RegExp;

const UNSEEN = new Set(['head', 'title', 'script', 'style', 'noscript', 'option']);

/** A test for text: a regular expression, or else a substring or, if `exact`, the whole text. */
export function matcher(match: unknown, exact = false): (text: string) => boolean {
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
export function bestMatches(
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
  const indexed = name === 'id' ? scope[IDS]?.get(value) : undefined;
  if (indexed && !(indexed instanceof Set)) return [indexed];
  return preferShown(elementsUnder(scope, (element) => attribute(element, name) === value));
}

export function byAttributeText(scope: Node, name: string, match: TextMatch, exact: boolean): Element[] {
  const all = elementsUnder(scope, (element) => hasAttribute(element, name));
  return bestMatches(all, (element) => [collapseSpace(attribute(element, name)!)], match, exact);
}

export function hasText(element: Element, match: TextMatch): boolean {
  return matcher(match)(collapseSpace(textWithin(element)));
}

/** The innermost elements with the text. */
export function byText(scope: Node, match: TextMatch, exact: boolean): Element[] {
  const test = matcher(match, exact);
  const known = new Map<Node, string>();
  const textOf = (element: Element): string => collapseSpace(textWithin(element, known));
  const all = elementsUnder(scope, (element) => !UNSEEN.has(element[LOCAL_NAME]) && test(textOf(element)));
  const parents = new Set(all.map(outerElementOf));
  const innermost = all.filter((element) => !parents.has(element) && !['html', 'body'].includes(element.localName));
  return bestMatches(innermost, (element) => [textOf(element)], match, exact);
}

/** Whether an element shows the text, in one run of it or across its inline children. */
export function showsText(root: Element, match: TextMatch): boolean {
  const test = matcher(match);
  const showsItAlone = (element: Element): boolean =>
    element[FIRST] !== null &&
    elementFrom(element[FIRST], NEXT) === null &&
    test(collapseSpace(descendantText(element))) &&
    element[LOCAL_NAME] !== 'textarea' &&
    element[SHADOW] === null &&
    isShown(element);
  // Most assertions are met by one element's own text, which needs no walk over computed styles.
  if (findElement(root, showsItAlone)) return true;
  const text = renderedText(root);
  return text.split('\n').some(test) || test(collapseSpace(text));
}
