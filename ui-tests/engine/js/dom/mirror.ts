/**
 * Keeps the layout engine's copy of the document. Only connected nodes have a copy, so a node that leaves the
 * document frees its native memory at once, whatever the garbage collector does.
 */

import { layoutState } from '../layout/flush';
import { type ElementState, type Handle, NONE, native } from '../native';
import type { Element } from './element';
import type { Node } from './node';

/** Layout recurses over the tree, so its depth must be bounded. Browsers' parsers stop at half of this. */
const MAX_DEPTH = 1024;

const nodes: (Node | undefined)[] = [];

export function nodeOf(handle: Handle): Node | null {
  return nodes[handle] ?? null;
}

export function adopt(node: Node, handle: Handle): void {
  node._handle = handle;
  nodes[handle] = node;
}

/** Lets the engine start afresh, which frees what it remembers of nodes that are gone. Layout must be up to date. */
export function renewMirror(): void {
  const [moves, before] = [native.renew(), nodes.splice(0)];
  for (let index = 0; index < moves.length; index += 2) {
    const node = before[moves[index]];
    if (node) adopt(node, moves[index + 1]);
  }
}

function depthOf(node: Node | null): number {
  let depth = 0;
  for (; node; node = node.parentNode) depth++;
  return depth;
}

function build(node: Node, parent: Handle, depth: number, built: Node[]): void {
  if (depth > MAX_DEPTH) throw new RangeError(`elements are nested more than ${MAX_DEPTH} deep`);
  adopt(node, node._createMirror(parent));
  if (node._connected) built.push(node);
  for (let child = node.firstChild; child; child = child.nextSibling) build(child, node._handle, depth + 1, built);
}

function forget(node: Node, notify: boolean): void {
  if (node._handle === NONE) return;
  nodes[node._handle] = undefined;
  node._handle = NONE;
  if (notify) node._disconnected?.();
  for (let child = node.firstChild; child; child = child.nextSibling) forget(child, notify);
}

function discard(node: Node, notify: boolean): void {
  if (node._handle !== NONE) native.drop(node._handle);
  forget(node, notify);
}

/** Copies a subtree that has just been put under a connected parent. */
export function connect(node: Node): void {
  const built: Node[] = [];
  try {
    build(node, NONE, depthOf(node), built);
  } catch (error) {
    discard(node, false);
    throw error;
  }
  let next = node.nextSibling;
  while (next && next._handle === NONE) next = next.nextSibling;
  native.insert(node.parentNode!._handle, node._handle, next?._handle ?? NONE);
  layoutState.dirty = true;
  for (const each of built) each._connected!();
}

export function disconnect(node: Node): void {
  discard(node, true);
  layoutState.dirty = true;
}

export function disconnectChildren(parent: Node): void {
  native.dropChildren(parent._handle);
  for (let child = parent.firstChild; child; child = child.nextSibling) forget(child, true);
  layoutState.dirty = true;
}

/** Makes the copy of an element anew, for changes that the engine only reads when an element is created. */
export function rebuild(element: Element): void {
  if (element._handle === NONE) return;
  discard(element, false);
  connect(element);
}

/** Runs `work` while `node` has a copy. A tree outside the document gets one for that long. */
export function withMirror<T>(node: Node, work: () => T): T {
  if (node._handle !== NONE) return work();
  const root = node.getRootNode();
  try {
    build(root, NONE, 0, []);
    return work();
  } finally {
    discard(root, false);
  }
}

export function mirrorAttribute(element: Element, name: string, value: string | null): void {
  if (element._handle === NONE) return;
  native.setAttribute(element._handle, name, value === null ? null : value.toWellFormed());
  layoutState.dirty = true;
}

export function mirrorState(element: Element, state: ElementState, on: boolean): void {
  if (element._handle === NONE) return;
  native.setState(element._handle, state, on);
  layoutState.dirty = true;
}
