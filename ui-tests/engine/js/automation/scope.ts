/** The tree as locators see it: through open shadow roots, as in Playwright. */

import type { Element } from '../dom/element';
import type { Node } from '../dom/node';
import { DATA, FIRST, LOCAL_NAME, NEXT, SHADOW, SHADOW_INIT } from '../dom/slots';
import { descendants, isElement, isText, parentOrHost } from '../dom/tree';

/** What is in these is never text of the page. */
const WITHOUT_TEXT = new Set(['head', 'title', 'script', 'style', 'noscript']);

function openShadowOf(node: Node): Node | undefined {
  const shadow = (node as Element)[SHADOW];
  return shadow && shadow[SHADOW_INIT].mode === 'open' ? shadow : undefined;
}

/** The elements under a node that pass `test`. Those of a shadow tree follow its host. */
export function elementsUnder(scope: Node, test: (element: Element) => boolean, found: Element[] = []): Element[] {
  const enter = (node: Node): unknown => openShadowOf(node) && elementsUnder(openShadowOf(node)!, test, found);
  enter(scope);
  descendants(scope, (element) => {
    if (test(element)) found.push(element);
    if (element[SHADOW] !== null) enter(element);
    return false;
  });
  return found;
}

/** The parent element, or the host. */
export function outerElementOf(node: Node): Element | null {
  let outer = parentOrHost(node);
  if (outer !== null && !isElement(outer)) outer = parentOrHost(outer);
  return outer as Element | null;
}

/** The text in a node, whether it shows or not. `known` makes this linear for all the nodes of a tree. */
export function textWithin(node: Node, known = new Map<Node, string>()): string {
  let text = known.get(node);
  if (text !== undefined) return text;
  const shadow = openShadowOf(node);
  text = shadow ? textWithin(shadow, known) : '';
  for (
    let child = WITHOUT_TEXT.has((node as Element)[LOCAL_NAME]) ? null : node[FIRST];
    child !== null;
    child = child[NEXT]
  ) {
    if (isText(child)) text += child[DATA];
    else if (isElement(child)) text += textWithin(child, known);
  }
  known.set(node, text);
  return text;
}
