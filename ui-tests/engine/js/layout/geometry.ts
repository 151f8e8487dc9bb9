/** Where boxes are. Every question first brings layout up to date. */

import type { Element } from '../dom/element';
import { nodeOf } from '../dom/mirror';
import type { Node } from '../dom/node';
import { type Handle, native } from '../native';
import { flushLayout } from './flush';

export class DOMRect {
  x: number;
  y: number;
  width: number;
  height: number;

  constructor(x = 0, y = 0, width = 0, height = 0) {
    [this.x, this.y, this.width, this.height] = [x, y, width, height];
  }
  static fromRect({ x, y, width, height }: Partial<DOMRect> = {}): DOMRect {
    return new DOMRect(x, y, width, height);
  }

  get left(): number {
    return this.x;
  }
  get top(): number {
    return this.y;
  }
  get right(): number {
    return this.x + this.width;
  }
  get bottom(): number {
    return this.y + this.height;
  }
  toJSON(): object {
    const { x, y, width, height, top, right, bottom, left } = this;
    return { x, y, width, height, top, right, bottom, left };
  }
}

export function rectFromEdges(left: number, top: number, right: number, bottom: number): DOMRect {
  return new DOMRect(left, top, right - left, bottom - top);
}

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
  offsetParent: -1,
};

export function metricsOf(node: Node): BoxMetrics {
  if (!node.isConnected) return NO_BOX;
  flushLayout();
  return (JSON.parse(native.metrics(node._handle)) as BoxMetrics | null) ?? NO_BOX;
}

export function clientRects(node: Node): DOMRect[] {
  if (!node.isConnected) return [];
  flushLayout();
  const flat = native.rects(node._handle);
  return Array.from({ length: flat.length / 4 }, (_, index) => new DOMRect(...flat.slice(index * 4, index * 4 + 4)));
}

export function boundingRect(node: Node): DOMRect {
  const [first = new DOMRect(), ...rest] = clientRects(node);
  const { min, max } = Math;
  const union = (a: DOMRect, b: DOMRect): DOMRect =>
    rectFromEdges(min(a.left, b.left), min(a.top, b.top), max(a.right, b.right), max(a.bottom, b.bottom));
  return rest.reduce(union, first);
}

/** What is left of an element's first box inside its clipping ancestors and the viewport, and which one cut last. */
export function unclippedRect(element: Element): { rect: DOMRect; clippedBy: Element | null } {
  flushLayout();
  const [x, y, width, height, clipper] = native.unclipped(element._handle);
  return { rect: new DOMRect(x, y, width, height), clippedBy: nodeOf(clipper) as Element | null };
}

/** Whether an element is drawn somewhere, even if that place is scrolled out of view. */
export function isShown(node: Node): boolean {
  if (!node.isConnected) return false;
  flushLayout();
  return native.isShown(node._handle);
}

export function elementAt(x: number, y: number): Element | null {
  flushLayout();
  return nodeOf(native.hit(Number(x), Number(y))) as Element | null;
}
