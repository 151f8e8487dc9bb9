/** Follows the changes that give a slot other nodes: https://dom.spec.whatwg.org/#signaling-slot-change */

import { type Attribute, attribute } from './attributes';
import type { Element } from './element';
import { assignedNodes, manualNodes, manualSlots, slotIn, slotNameOf, SLOTS } from './flat-tree';
import { signalSlotChange } from './mutation-observer';
import type { Node } from './node';
import type { ShadowRoot } from './shadow-root';
import { HOST, PARENT, SHADOW, SHADOW_INIT } from './slots';
import { notify, steps } from './steps';
import { childrenOf, descendants, findElement, htmlName, inTreeOrder, isShadowRoot, rootOf, versions } from './tree';

const isSlot = (node: Node): boolean => htmlName(node) === 'slot';

function changed(slot: Element | null | undefined): void {
  if (!slot) return;
  signalSlotChange(slot);
  notify(steps.flatTreeChanged, slot);
}

function findSlots(root: ShadowRoot): void {
  const [before, after] = [root[SLOTS], new Map<string, Element>()];
  for (const slot of descendants(root, isSlot)) {
    const name = attribute(slot, 'name') ?? '';
    if (!after.has(name)) after.set(name, slot);
  }
  root[SLOTS] = after;
  if (root[SHADOW_INIT].slotAssignment === 'manual') return;
  for (const name of new Set(childrenOf(root[HOST]).map(slotNameOf))) {
    if (name === undefined || before.get(name) === after.get(name)) continue;
    changed(before.get(name));
    changed(after.get(name));
  }
}

function childChanged(node: Node, parent: Node): void {
  const shadow = (parent as Element)[SHADOW];
  if (shadow) changed(slotIn(shadow, node));
  const root = rootOf(parent);
  if (!isShadowRoot(root)) return;
  if (isSlot(parent) && assignedNodes(parent as Element).length === 0) signalSlotChange(parent as Element);
  if (isSlot(node) || findElement(node, isSlot)) findSlots(root);
}

function attributeChanged(element: Element, { name }: Attribute, old: string | null, value: string | null): void {
  if ((old ?? '') === (value ?? '')) return;
  const shadow = name === 'slot' && (element[PARENT] as Element | null)?.[SHADOW];
  if (shadow && shadow[SHADOW_INIT].slotAssignment === 'named') {
    changed(shadow[SLOTS].get(old ?? ''));
    changed(shadow[SLOTS].get(value ?? ''));
  }
  const root = name === 'name' && isSlot(element) && rootOf(element);
  if (root && isShadowRoot(root)) findSlots(root);
}

/** Starts with the first shadow root, so that a page with none pays nothing. */
export function trackSlots(): void {
  if (steps.inserted.includes(childChanged)) return;
  steps.inserted.push(childChanged);
  steps.removed.push(childChanged);
  steps.attributeChanged.push(attributeChanged);
}

/** https://html.spec.whatwg.org/#dom-slot-assign */
export function assignManually(slot: Element, nodes: Node[]): void {
  const affected = new Set([slot, ...nodes.flatMap((node) => manualSlots.get(node) ?? [])]);
  const before = new Map([...affected].map((each) => [each, assignedNodes(each)]));
  for (const node of manualNodes.get(slot) ?? []) if (manualSlots.get(node) === slot) manualSlots.delete(node);
  for (const node of nodes) manualSlots.set(node, slot);
  manualNodes.set(slot, [...new Set(nodes)]);
  versions.any++;
  for (const each of [...affected].sort(inTreeOrder)) {
    const [old, now] = [before.get(each)!, assignedNodes(each)];
    if (old.length !== now.length || old.some((node, index) => node !== now[index])) changed(each);
  }
}
