/** `NodeList` and `HTMLCollection`: https://dom.spec.whatwg.org/#old-style-collections */

import { toUnsignedLong } from '../idl/convert';
import { defineIterable, legacyHandler, type Properties } from '../idl/indexed';
import { allocate, defineInterfaces, illegalConstructor, type Interface } from '../idl/interface';
import { attribute } from './attributes';
import type { Element } from './element';
import {
  ArraySource,
  CachedSource,
  ChildSource,
  descendantsThat,
  type Membership,
  PatchedSource,
  type Source,
} from './list-sources';
import { HTML } from './names';
import type { Node } from './node';
import { NAMESPACE } from './slots';

export const SOURCE = Symbol('source');

export class NodeList<T extends Node = Node> {
  declare [SOURCE]: Source<T>;
  declare [Symbol.iterator]: () => Iterator<T>;
  readonly [index: number]: T;

  constructor() {
    illegalConstructor();
  }
  get length(): number {
    return this[SOURCE].length();
  }
  item(index: number): T | null {
    return this[SOURCE].item(toUnsignedLong(index)) ?? null;
  }
}

export class HTMLCollection<T extends Element = Element> {
  declare [SOURCE]: Source<T>;
  declare [Symbol.iterator]: () => Iterator<T>;
  readonly [index: number]: T;

  constructor() {
    illegalConstructor();
  }
  get length(): number {
    return this[SOURCE].length();
  }
  item(index: number): T | null {
    return this[SOURCE].item(toUnsignedLong(index)) ?? null;
  }
  namedItem(name: string): unknown {
    return namedItem(this, `${name}`) ?? null;
  }
}
defineInterfaces(NodeList, HTMLCollection);
defineIterable(NodeList, true);
defineIterable(HTMLCollection);

function namesOf(element: Element): string[] {
  const names = [attribute(element, 'id'), element[NAMESPACE] === HTML ? attribute(element, 'name') : null];
  return names.filter(Boolean) as string[];
}

function namedItem(list: HTMLCollection, name: string): Element | undefined {
  return list[SOURCE].all().find((element) => namesOf(element).includes(name));
}

const INDEXED: Properties<{ [SOURCE]: Source<Node> }> = {
  items: (list) => list[SOURCE].all(),
  item: (list, index) => list[SOURCE].item(index),
};

export const COLLECTION_PROPERTIES: Properties<HTMLCollection> = {
  ...INDEXED,
  named: namedItem,
  names: (list) => list[SOURCE].all().flatMap(namesOf),
};

const LIST_HANDLER = legacyHandler(INDEXED);
const COLLECTION_HANDLER = legacyHandler(COLLECTION_PROPERTIES);

export function liveList<L extends { [SOURCE]: Source<Node> }>(
  type: Interface<L>,
  source: Source<Node>,
  handler: ProxyHandler<L> = LIST_HANDLER,
): L {
  const list = allocate(type);
  list[SOURCE] = source;
  return new Proxy(list, handler);
}

/** Its items are plain properties, since a proxy would make every loop over it slow. */
export function staticNodeList<T extends Node>(nodes: T[]): NodeList<T> {
  const list = Object.assign(allocate(NodeList) as NodeList<T>, nodes);
  list[SOURCE] = new ArraySource(nodes);
  return list;
}

export function childNodeList(parent: Node): NodeList {
  return liveList(NodeList, new ChildSource(parent, false));
}

export function childCollection(parent: Node): HTMLCollection {
  return liveList(HTMLCollection, new ChildSource(parent, true), COLLECTION_HANDLER);
}

/** The elements under `root` that pass `test`. They are looked for again once `stamp` has another result. */
export function descendantCollection(
  root: Node,
  test: (element: Element) => boolean,
  stamp: () => number,
): HTMLCollection {
  return patchedCollection(descendantsThat(root, test), stamp);
}

export function patchedCollection(membership: Membership, stamp: () => number): HTMLCollection {
  return liveList(HTMLCollection, new PatchedSource(membership, stamp), COLLECTION_HANDLER);
}

export function computedCollection<T extends Element>(compute: () => T[], stamp: () => number): HTMLCollection<T> {
  return liveList(HTMLCollection, new CachedSource(compute, stamp), COLLECTION_HANDLER) as HTMLCollection<T>;
}

export function computedNodeList<T extends Node>(compute: () => T[], stamp: () => number): NodeList<T> {
  return liveList(NodeList, new CachedSource(compute, stamp)) as NodeList<T>;
}
