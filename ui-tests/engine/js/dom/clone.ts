/** https://dom.spec.whatwg.org/#concept-node-clone */

import { loadModule } from '../idl/lazy';
import type { Document } from './document';
import type { Element } from './element';
import { append, appendFresh } from './mutation';
import type { Node } from './node';
import type * as shadowRoots from './shadow-root';
import { COPY, DOCUMENT, FIRST, NEXT, ON_CLONE, PARENT, SCOPE, SHADOW, SHADOW_INIT } from './slots';

function copyOf(node: Node, document: Document, deep: boolean): Node {
  const copy = node[COPY](document);
  node[ON_CLONE]?.(copy, deep);
  const shadow = (node as Element)[SHADOW];
  if (shadow?.[SHADOW_INIT].clonable) {
    const root = loadModule<typeof shadowRoots>('dom/shadow-root.ts').attachShadow(
      copy as Element,
      shadow[SHADOW_INIT],
    );
    for (let child = shadow[FIRST]; child !== null; child = child[NEXT]) append(root, clone(child, document, true));
  }
  return copy;
}

/** Leaves the reactions of custom elements to the caller. */
export function clone<T extends Node>(root: T, document: Document, deep: boolean): T {
  const rootCopy = copyOf(root, document, deep);
  if (!deep) return rootCopy as T;
  // The children of a document are connected, and take the full steps.
  const add = rootCopy[SCOPE] === null ? appendFresh : append;
  let parent = rootCopy;
  let node = root[FIRST];
  while (node !== null) {
    const copy = copyOf(node, rootCopy[DOCUMENT], true);
    add(parent, copy);
    if (node[FIRST] !== null) {
      parent = copy;
      node = node[FIRST];
      continue;
    }
    while (node[NEXT] === null && node[PARENT] !== root) {
      node = node[PARENT] as Node;
      parent = parent[PARENT]!;
    }
    node = node[NEXT];
  }
  return rootCopy as T;
}
