/** The extension points of the DOM: how the layers above it, and its own lazy parts, hear of changes. */

import type { Interface } from '../idl/interface';
import type { Attribute } from './attributes';
import type { CharacterData } from './character-data';
import type { Document } from './document';
import type { Element } from './element';
import type { Node } from './node';

type Subscribers<Args extends unknown[]> = ((...args: Args) => void)[];

export const steps = {
  /** Before a connected node is removed, or if not `itself` its children. Unlike the others, these may run app code. */
  leaving: [] as Subscribers<[root: Node, itself: boolean]>,
  /** While the node is still in its place. */
  removing: [] as Subscribers<[node: Node, parent: Node]>,
  removed: [] as Subscribers<[node: Node, parent: Node]>,
  inserted: [] as Subscribers<[node: Node, parent: Node]>,
  attributeChanged: [] as Subscribers<[Element, Attribute, old: string | null, value: string | null]>,
  dataReplaced: [] as Subscribers<[node: CharacterData, offset: number, removed: number, added: number]>,
  /** The text after `offset` has moved to another node, where it starts at `start`. -1 is for a whole node. */
  textMoved: [] as Subscribers<[from: CharacterData, offset: number, to: CharacterData, start: number]>,
  /** The element's children in the flat tree have changed: it got a shadow root, or it is a slot. */
  flatTreeChanged: [] as Subscribers<[element: Element]>,
  idChanged: [] as Subscribers<[scope: Node, id: string]>,
};

/** Calls each subscriber. This is on the path of every mutation, so it takes no iterator and no rest parameter. */
export function notify<A, B, C, D>(all: ((a: A, b: B, c: C, d: D) => void)[], a: A, b?: B, c?: C, d?: D): void {
  for (let index = 0; index < all.length; index++) all[index](a, b!, c!, d!);
}

/** What the DOM standard leaves to HTML. The wiring file fills these in. */
export const language = {} as {
  interfaceFor(namespace: string | null, localName: string): Interface<Element>;
  /** Undefined for a pseudo-class that does not exist. */
  pseudoClass(name: string): ((element: Element) => boolean) | undefined;
  /** Adds the members of other standards, once the interface is loaded. */
  extend(type: Interface): void;
  baseUrl(document: Document): string;
  resolveUrl(element: Element, url: string): string;
};
