/** Which slot a node is assigned to, and the tree that is rendered: https://drafts.csswg.org/css-scoping/#flat-tree */

import { attribute } from './attributes';
import type { Element } from './element';
import type { Node } from './node';
import type { ShadowRoot } from './shadow-root';
import { HOST, PARENT, SHADOW, SHADOW_INIT } from './slots';
import { childrenOf, htmlName, isElement, isShadowRoot, isText, rootOf } from './tree';

/** A shadow root's first slot of each name. */
export const SLOTS = Symbol('slots');
/** What `slot.assign()` was given, and for each of those nodes the slot. */
export const manualNodes = new WeakMap<Element, Node[]>();
export const manualSlots = new WeakMap<Node, Element>();

export function slotNameOf(node: Node): string | undefined {
  return isElement(node) ? (attribute(node, 'slot') ?? '') : isText(node) ? '' : undefined;
}

/** https://dom.spec.whatwg.org/#find-a-slot, for a node that is or was a child of the shadow root's host. */
export function slotIn(shadow: ShadowRoot, node: Node): Element | null {
  if (shadow[SHADOW_INIT].slotAssignment === 'named') return shadow[SLOTS].get(slotNameOf(node)!) ?? null;
  const slot = manualSlots.get(node);
  return slot && rootOf(slot) === shadow ? slot : null;
}

export function assignedSlot(node: Node): Element | null {
  const shadow = (node[PARENT] as Element | null)?.[SHADOW];
  return shadow ? slotIn(shadow, node) : null;
}

export function openAssignedSlot(node: Node): Element | null {
  return (node[PARENT] as Element | null)?.[SHADOW]?.[SHADOW_INIT].mode === 'open' ? assignedSlot(node) : null;
}

/** https://dom.spec.whatwg.org/#find-slotables */
export function assignedNodes(slot: Element): Node[] {
  const root = rootOf(slot);
  if (!isShadowRoot(root)) return [];
  const candidates = root[SHADOW_INIT].slotAssignment === 'named' ? childrenOf(root[HOST]) : manualNodes.get(slot);
  return candidates?.filter((node) => node[PARENT] === root[HOST] && slotIn(root, node) === slot) ?? [];
}

export function flatChildren(node: Node): Node[] {
  const assigned = htmlName(node) === 'slot' ? assignedNodes(node as Element) : [];
  return assigned.length > 0 ? assigned : childrenOf((node as Element)[SHADOW] ?? node);
}

/** Null also for a host's child that no slot shows. */
export function flatParent(node: Node): Node | null {
  const parent = node[PARENT];
  if (parent === null) return null;
  if (isShadowRoot(parent)) return parent[HOST];
  return (parent as Element)[SHADOW] ? assignedSlot(node) : parent;
}

/** An element and the elements around it in the flat tree, innermost first. */
export function flatAncestry(start: Element | null): Element[] {
  const elements = [];
  for (let node: Node | null = start; node !== null && isElement(node); node = flatParent(node)) elements.push(node);
  return elements;
}
