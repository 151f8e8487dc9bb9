/** The ways to find elements, and how elements and text are named in messages. */

import type { Element } from '../dom/element';
import { childrenOf, descendants, type Node, TEXT_NODE } from '../dom/node';
import { collapseSpace, renderedText } from '../dom/rendered-text';
import { isShown } from '../layout/geometry';
import { isExposed, nameOf, roleOf } from './accessibility';
import { show } from './arguments';

export type TextMatch = string | RegExp;
export type Query = (scope: Node) => Element[];

const MAX_LISTED = 40;
const MAX_QUOTED = 60;
const UNSEEN = new Set(['head', 'title', 'script', 'style', 'option']);

/** A test for text: a regular expression, or else a substring or, if `exact`, the whole text. */
export function matcher(match: unknown, exact = false): (text: string) => boolean {
  if (match instanceof RegExp) return (text) => text.search(match) !== -1;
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

export function byAttribute(name: string, value: string): Query {
  return (scope) => preferShown(descendants(scope, (element) => element._attributes.get(name) === value));
}

/** The innermost elements with the text. Where some have just that text and others more, only the former. */
export function byText(match: TextMatch, exact: boolean): Query {
  return (scope) => {
    const [test, whole] = [matcher(match, exact), matcher(match, true)];
    const textOf = (element: Element): string => collapseSpace(element.textContent);
    const all = descendants(scope, (element) => !UNSEEN.has(element.localName) && test(textOf(element)));
    const parents = new Set(all.map((element) => element.parentNode));
    const innermost = all.filter((element) => !parents.has(element) && !['html', 'body'].includes(element.localName));
    const shown = preferShown(innermost);
    const exactly = shown.filter((element) => whole(textOf(element)));
    return exactly.length > 0 ? exactly : shown;
  };
}

export function byRole(role: string, name: TextMatch | undefined, exact: boolean): Query {
  return (scope) => {
    const all = descendants(scope, (element) => roleOf(element) === role && isExposed(element));
    if (name === undefined) return all;
    const named = (whole: boolean): Element[] => all.filter((element) => matcher(name, whole)(nameOf(element)));
    const exactly = named(true);
    return exact || exactly.length > 0 ? exactly : named(false);
  };
}

/** Whether an element shows the text, in one run of it or across its inline children. */
export function showsText(root: Element, test: (text: string) => boolean): boolean {
  const own = (element: Element): string =>
    collapseSpace(
      childrenOf(element)
        .map((child) => (child.nodeType === TEXT_NODE ? child.textContent : '\0'))
        .join(''),
    );
  // Most assertions are met by one element's own text, which needs no walk over computed styles.
  const direct = descendants(root, (element) => element.firstChild?.nodeType === TEXT_NODE && test(own(element)));
  if (direct.some((element) => element.localName !== 'textarea' && element.childElementCount === 0 && isShown(element)))
    return true;
  const text = renderedText(root);
  return text.split('\n').some(test) || test(collapseSpace(text));
}

function shorten(text: string): string {
  return JSON.stringify(text.length > MAX_QUOTED ? `${text.slice(0, MAX_QUOTED)}…` : text);
}

export function listed(items: string[]): string {
  const more = items.length > MAX_LISTED ? ` and ${items.length - MAX_LISTED} more` : '';
  return items.length === 0 ? 'none' : items.slice(0, MAX_LISTED).join(', ') + more;
}

export function visibleTexts(root: Element): string {
  return listed(renderedText(root).split('\n').filter(Boolean).map(shorten));
}

export function describeElement(element: Element): string {
  const attributes = ['id', 'data-testid', 'class', 'role'].filter((name) => element.hasAttribute(name));
  return `<${[element.localName, ...attributes.map((name) => `${name}=${shorten(element.getAttribute(name)!)}`)].join(' ')}>`;
}
