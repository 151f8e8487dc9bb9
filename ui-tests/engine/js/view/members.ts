/** What CSSOM View adds to elements, documents and mouse events: https://drafts.csswg.org/cssom-view/ */

import { current } from '../dom/current';
import { Document } from '../dom/document';
import { Element } from '../dom/element';
import { STATE } from '../dom/event';
import { MouseEvent } from '../dom/events';
import { assignedNodes, flatAncestry } from '../dom/flat-tree';
import { SVG } from '../dom/names';
import { Node } from '../dom/node';
import { DOCUMENT, NAMESPACE } from '../dom/slots';
import { descendants, htmlName, retarget, rootOf, shadowContains } from '../dom/tree';
import { isObject, requireArguments, toDictionary, toDouble } from '../idl/convert';
import { defineAttribute } from '../idl/interface';
import { computedValue } from './computed';
import { boundingRect, clientRects, elementAt, metricsOf } from './geometry';
import { nodeOf } from './mirror';
import { createRectList, type DOMRect, type DOMRectList } from './rects';
import { type IntoViewOptions, type ScrollArguments, scrollByOptions, scrollIntoView, scrollStateOf } from './scroll';
import { checkVisibility } from './visibility';

declare module '../dom/element' {
  interface Element {
    readonly clientWidth: number;
    readonly clientHeight: number;
    scrollIntoView(options?: boolean | IntoViewOptions): void;
  }
}

export abstract class ElementBox extends Element {
  getBoundingClientRect(): DOMRect {
    return boundingRect(this);
  }
  getClientRects(): DOMRectList {
    return createRectList(clientRects(this));
  }
  checkVisibility(options: Record<string, unknown> = {}): boolean {
    return checkVisibility(this, toDictionary(options));
  }
  get currentCSSZoom(): number {
    return flatAncestry(this).reduce((zoom, each) => zoom * (parseFloat(computedValue(each, 'zoom')) || 1), 1);
  }
  get scrollWidth(): number {
    return Math.round(metricsOf(this).scroll[0]);
  }
  get scrollHeight(): number {
    return Math.round(metricsOf(this).scroll[1]);
  }
  get scrollLeft(): number {
    return scrollStateOf(this).x;
  }
  set scrollLeft(left: number) {
    scrollByOptions(this, [{ left: +left }], false);
  }
  get scrollTop(): number {
    return scrollStateOf(this).y;
  }
  set scrollTop(top: number) {
    scrollByOptions(this, [{ top: +top }], false);
  }
  scroll(...target: ScrollArguments): void {
    scrollByOptions(this, target, false);
  }
  scrollTo(...target: ScrollArguments): void {
    scrollByOptions(this, target, false);
  }
  scrollBy(...distance: ScrollArguments): void {
    scrollByOptions(this, distance, true);
  }
  override scrollIntoView(options: boolean | IntoViewOptions | null = true): void {
    scrollIntoView(this, isObject(options) ? options : { block: options || options === null ? 'start' : 'end' });
  }
  scrollIntoViewIfNeeded(): void {
    scrollIntoView(this, { block: 'nearest' });
  }
}

/** An offset parent in a shadow tree that the element cannot see is passed over. */
function offsetOf(element: Element): { parent: Node | null; box: number[] } {
  const { offset, offsetParent } = metricsOf(element);
  const box = [...offset];
  let parent = nodeOf(offsetParent);
  while (parent && !shadowContains(rootOf(parent), element)) {
    const outer = metricsOf(parent);
    for (const side of [0, 1]) box[side] += outer.offset[side] + outer.client[side];
    parent = nodeOf(outer.offsetParent);
  }
  return { parent, box };
}

export abstract class OffsetBox extends Element {
  get offsetParent(): Node | null {
    return offsetOf(this).parent;
  }
}

['Left', 'Top', 'Width', 'Height'].forEach((side, index) => {
  defineAttribute(ElementBox, `client${side}`, function () {
    return Math.round(metricsOf(this).client[index]) || 0;
  });
  defineAttribute(OffsetBox, `offset${side}`, function () {
    return Math.round(offsetOf(this).box[index]) || 0;
  });
});

function hitIn(root: Node, x: unknown, y: unknown): Element | null {
  const [left, top] = [toDouble(x), toDouble(y)];
  const hit = root[DOCUMENT] === current.document ? elementAt(left, top) : null;
  // A slot has no box, so it is only hit for text that it shows.
  return (hit && htmlName(hit) === 'slot' && assignedNodes(hit)[0]?.parentElement) || hit;
}

/** Of documents and shadow roots. */
export abstract class PointQueries extends Node {
  elementFromPoint(x: number, y: number): Node | null {
    requireArguments(arguments.length, 2);
    const hit = hitIn(this, x, y);
    return hit && retarget(hit, this);
  }
  /** The topmost comes first. Those under it are in reverse tree order, whatever their `z-index`. */
  elementsFromPoint(x: number, y: number): Node[] {
    requireArguments(arguments.length, 2);
    const hit = hitIn(this, x, y);
    if (!hit) return [];
    const isUnder = (element: Element): boolean =>
      clientRects(element).some((box) => x >= box.left && x < box.right && y >= box.top && y < box.bottom) &&
      !['g', 'a'].some((name) => element[NAMESPACE] === SVG && element.localName === name) &&
      !/^table-(row|.*group|column)$/.test(computedValue(element, 'display')) &&
      computedValue(element, 'pointer-events') !== 'none' &&
      computedValue(element, 'visibility') === 'visible';
    const around = flatAncestry(hit).filter(isUnder);
    const others = descendants(current.document, isUnder).reverse();
    const all = [
      hit,
      ...around.filter((each) => rootOf(each) !== current.document),
      ...others,
      current.document.documentElement,
    ];
    return [...new Set(all.map((element) => retarget(element, this)))];
  }
}

export abstract class DocumentView extends Document {
  get scrollingElement(): Element | null {
    return this.documentElement;
  }
}

export abstract class ImagePosition extends Element {
  get x(): number {
    return pagePosition(this, 'x');
  }
  get y(): number {
    return pagePosition(this, 'y');
  }
}

function pagePosition(element: Element, axis: 'x' | 'y'): number {
  const [box] = clientRects(element);
  return box ? Math.round(box[axis] + scrollStateOf(current.document.documentElement)[axis]) : 0;
}

export function defineMouseCoordinates(): void {
  for (const [axis, upper, side] of [['x', 'X', 0] as const, ['y', 'Y', 1] as const]) {
    const client = `client${upper}` as const;
    const page = (event: InstanceType<typeof MouseEvent>): number => {
      const root = current.document.documentElement;
      return event[client] + (root && (event.view || event[STATE].dispatching) ? scrollStateOf(root)[axis] : 0);
    };
    defineAttribute(MouseEvent, axis, function () {
      return this[client];
    });
    for (const name of ['page', 'layer']) {
      defineAttribute(MouseEvent, name + upper, function () {
        return page(this);
      });
    }
    defineAttribute(MouseEvent, `offset${upper}`, function () {
      const { target } = this[STATE];
      if (!(target instanceof Element)) return page(this);
      return this[client] - boundingRect(target)[axis] - metricsOf(target).client[side];
    });
  }
}
