/** The members of `Element` that are about its box: size, position, scrolling and pointer capture. */

import type { Element } from '../dom/element';
import { nodeOf } from '../dom/mirror';
import type { Node } from '../dom/node';
import { ParentNode } from '../dom/parent-node';
import { capture } from '../input/capture';
import { boundingRect, clientRects, type DOMRect, isShown, metricsOf } from './geometry';
import { type IntoViewOptions, scrollByOptions, scrollIntoView, scrollStateOf, type ScrollArguments } from './scroll';

export abstract class BoxElement extends ParentNode {
  declare readonly offsetLeft: number;
  declare readonly offsetTop: number;
  declare readonly offsetWidth: number;
  declare readonly offsetHeight: number;
  declare readonly clientLeft: number;
  declare readonly clientTop: number;
  declare readonly clientWidth: number;
  declare readonly clientHeight: number;

  getBoundingClientRect(): DOMRect {
    return boundingRect(this);
  }
  getClientRects(): DOMRect[] {
    return clientRects(this);
  }
  checkVisibility(): boolean {
    return isShown(this);
  }
  get offsetParent(): Node | null {
    return nodeOf(metricsOf(this).offsetParent);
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
    scrollByOptions(this, [{ left }], false);
  }
  get scrollTop(): number {
    return scrollStateOf(this).y;
  }
  set scrollTop(top: number) {
    scrollByOptions(this, [{ top }], false);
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
  scrollIntoView(this: Element, options: boolean | IntoViewOptions = true): void {
    scrollIntoView(this, typeof options === 'object' ? options : { block: options ? 'start' : 'end' });
  }

  setPointerCapture(this: Element): void {
    if (capture.allowed) capture.wanted = this;
  }
  releasePointerCapture(this: Element): void {
    if (capture.wanted === this) capture.wanted = null;
  }
  hasPointerCapture(this: Element): boolean {
    return capture.wanted === this;
  }
}

for (const box of ['offset', 'client'] as const) {
  ['Left', 'Top', 'Width', 'Height'].forEach((side, index) => {
    Object.defineProperty(BoxElement.prototype, box + side, {
      configurable: true,
      get(this: BoxElement): number {
        return Math.round(metricsOf(this)[box][index]);
      },
    });
  });
}
