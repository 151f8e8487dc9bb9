/** https://dom.spec.whatwg.org/#interface-childnode */

import { type Interface, words } from '../idl/interface';
import type { Element } from './element';
import { append, detach, preInsert, replace } from './mutation';
import { Node } from './node';
import { withReactions } from './reactions';
import { CREATE_FRAGMENT, CREATE_TEXT, DOCUMENT, FIRST, NEXT, PARENT, PREVIOUS } from './slots';
import { elementFrom } from './tree';

export type Content = Node | string;

/** https://dom.spec.whatwg.org/#converting-nodes-into-a-node */
export function contentNode(context: Node, contents: Content[]): Node {
  const document = context[DOCUMENT];
  const nodes = contents.map((content) => (content instanceof Node ? content : document[CREATE_TEXT](`${content}`)));
  if (nodes.length === 1) return nodes[0];
  const fragment = document[CREATE_FRAGMENT]();
  for (const node of nodes) append(fragment, node);
  return fragment;
}

/** The nearest sibling that stays where it is. */
function viableSibling(node: Node, direction: typeof NEXT | typeof PREVIOUS, contents: Content[]): Node | null {
  const moving = new Set(contents);
  let sibling = node[direction];
  while (sibling !== null && moving.has(sibling)) sibling = sibling[direction];
  return sibling;
}

export abstract class ChildNode extends Node {
  before(...contents: Content[]): void {
    const [parent, previous] = [this[PARENT], viableSibling(this, PREVIOUS, contents)];
    if (parent === null) return;
    withReactions(() => preInsert(contentNode(this, contents), parent, previous ? previous[NEXT] : parent[FIRST]));
  }
  after(...contents: Content[]): void {
    const [parent, next] = [this[PARENT], viableSibling(this, NEXT, contents)];
    if (parent !== null) withReactions(() => preInsert(contentNode(this, contents), parent, next));
  }
  replaceWith(...contents: Content[]): void {
    const [parent, next] = [this[PARENT], viableSibling(this, NEXT, contents)];
    if (parent === null) return;
    withReactions(() => {
      const node = contentNode(this, contents);
      if (this[PARENT] === parent) replace(this, node, parent);
      else preInsert(node, parent, next);
    });
  }
  remove(): void {
    detach(this);
  }
}

export abstract class ElementSiblings extends Node {
  get previousElementSibling(): Element | null {
    return elementFrom(this[PREVIOUS], PREVIOUS);
  }
  get nextElementSibling(): Element | null {
    return elementFrom(this[NEXT], NEXT);
  }
}

/** Keeps members from hiding the page's own functions of the same names in event handler attributes. */
export function markUnscopable(names: string, ...types: Interface[]): void {
  const value = Object.setPrototypeOf(Object.fromEntries(words(names).map((name) => [name, true])), null);
  for (const { prototype } of types)
    Object.defineProperty(prototype, Symbol.unscopables, { value, configurable: true });
}
