/** `screen` and `visualViewport`. The window fills the screen, and is never zoomed. */

import { current } from '../dom/current';
import { defineHandlers, Event, EventTarget, fire } from '../dom/event-target';
import { allocate, defineAttribute, defineInterface, illegalConstructor, type Interface } from '../idl/interface';
import { scrollStateOf } from './scroll';

class Uncreatable extends EventTarget {
  constructor() {
    super();
    illegalConstructor();
  }
}

function instanceWith<T extends object>(type: Interface<T>, getters: Record<string, () => unknown>): T {
  for (const [name, get] of Object.entries(getters)) defineAttribute(type, name, get);
  defineInterface(type);
  return allocate(type);
}

const width = (): number => current.viewport.width;
const height = (): number => current.viewport.height;
const zero = (): number => 0;
const depth = (): number => 24;

export class ScreenOrientation extends Uncreatable {}
const orientation = instanceWith(ScreenOrientation, {
  type: () => (height() > width() ? 'portrait-primary' : 'landscape-primary'),
  angle: zero,
});

export class Screen extends Uncreatable {}
export const screen = instanceWith(Screen, {
  width,
  height,
  availWidth: width,
  availHeight: height,
  availLeft: zero,
  availTop: zero,
  colorDepth: depth,
  pixelDepth: depth,
  orientation: () => orientation,
});

export class VisualViewport extends Uncreatable {}
export const visualViewport = instanceWith(VisualViewport, {
  width,
  height,
  offsetLeft: zero,
  offsetTop: zero,
  pageLeft: () => scrollStateOf(current.document.documentElement).x,
  pageTop: () => scrollStateOf(current.document.documentElement).y,
  scale: () => 1,
});
defineHandlers(VisualViewport.prototype, 'resize scroll scrollend');
current.window.addEventListener(
  'resize',
  (event: Event) => event.isTrusted && fire(visualViewport, new Event('resize')),
);
