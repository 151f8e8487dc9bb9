/** Where boxes are. Every question first brings layout up to date. */

import type { Element } from '../dom/element';
import type { Node } from '../dom/node';
import { SCOPE } from '../dom/slots';
import { type Handle, NONE, native } from '../native';
import { flushLayout } from './flush';
import { HANDLE, nodeOf } from './mirror';
import { DOMRect, unionOf } from './rects';

export { DOMRect };

/** The sizes of a box before transforms. Each array is x, y, width and height. */
export interface BoxMetrics {
  offset: number[];
  client: number[];
  content: number[];
  scroll: number[];
  offsetParent: Handle;
}

const NO_BOX: BoxMetrics = {
  offset: [0, 0, 0, 0],
  client: [0, 0, 0, 0],
  content: [0, 0, 0, 0],
  scroll: [0, 0],
  offsetParent: NONE,
};

/** A node's copy in an engine that is up to date, or `NONE` if it is not in the page's flat tree. */
export function handleOf(node: Node): Handle {
  if (node[SCOPE] === null) return NONE;
  flushLayout();
  return node[HANDLE];
}

export function metricsOf(node: Node): BoxMetrics {
  const handle = handleOf(node);
  return handle === NONE ? NO_BOX : ((JSON.parse(native.metrics(handle)) as BoxMetrics | null) ?? NO_BOX);
}

export function clientRects(node: Node): DOMRect[] {
  const handle = handleOf(node);
  const flat = handle === NONE ? [] : native.rects(handle);
  const rects = [];
  for (let at = 0; at < flat.length; at += 4)
    rects.push(new DOMRect(flat[at], flat[at + 1], flat[at + 2], flat[at + 3]));
  return rects;
}

export function boundingRect(node: Node): DOMRect {
  return unionOf(clientRects(node));
}

/** What is left of an element's first box inside its clipping ancestors and the viewport, and which one cut last. */
export function unclippedRect(element: Element): { rect: DOMRect; clippedBy: Element | null } {
  const [x, y, width, height, clipper] = native.unclipped(handleOf(element));
  return { rect: new DOMRect(x, y, width, height), clippedBy: nodeOf(clipper) as Element | null };
}

/** Whether an element is drawn somewhere, even if that place is scrolled out of view. */
export function isShown(node: Node): boolean {
  const handle = handleOf(node);
  return handle !== NONE && native.isShown(handle);
}

export function elementAt(x: number, y: number): Element | null {
  flushLayout();
  return nodeOf(native.hit(x, y)) as Element | null;
}
