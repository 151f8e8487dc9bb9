/** Makes the global object a `Window`. */

import { CSS, CSSStyleDeclaration, getComputedStyle } from '../css/declaration';
import { matchMedia, MediaQueryList } from '../css/media';
import { CSSStyleSheet } from '../css/sheets';
import { DOMTokenList, HTMLCollection, NodeList } from '../dom/collections';
import { current } from '../dom/current';
import { createDocument, Document } from '../dom/document';
import { elementClasses } from '../dom/element-classes';
import { defineHandlers, EventTarget, fire } from '../dom/event-target';
import { ErrorEvent, eventClasses, GLOBAL_EVENTS, PromiseRejectionEvent } from '../dom/events';
import { MutationObserver, MutationRecord } from '../dom/mutations';
import { Node } from '../dom/node';
import { CharacterData, Comment, DocumentFragment, Text } from '../dom/parent-node';
import { Range, Selection, selection } from '../dom/selection';
import { NodeFilter, TreeWalker } from '../dom/tree-walker';
import { FormData } from '../forms/form';
import { DOMRect } from '../layout/geometry';
import { IntersectionObserver, IntersectionObserverEntry, ResizeObserver } from '../layout/observers';
import type { ScrollArguments } from '../layout/scroll';
import { uncaught } from '../loop/callbacks';
import { cancelAnimationFrame, requestAnimationFrame } from '../loop/frames';
import { installWebGlobals } from './globals';

class Window extends EventTarget {}
defineHandlers(Window.prototype, `${GLOBAL_EVENTS} beforeunload hashchange message popstate unhandledrejection`);

/** Nothing is ever one, since `attachShadow` is not supported. Libraries test for it with `instanceof`. */
class ShadowRoot extends DocumentFragment {}

const window = Object.setPrototypeOf(globalThis, Window.prototype) as Window;
const document = createDocument();
const root = (): Document['documentElement'] => document.documentElement;

function Image(width?: number, height?: number): Node {
  return Object.assign(document.createElement('img'), width === undefined ? {} : { width, height });
}

const classes = {
  ...{ ...eventClasses, ...elementClasses, Window, Document, Node, CharacterData, Text, Comment, DocumentFragment },
  ...{ ShadowRoot, EventTarget, NodeList, HTMLCollection, DOMTokenList, NodeFilter, TreeWalker, Range, Selection },
  ...{ MutationObserver, MutationRecord, ResizeObserver, IntersectionObserver, IntersectionObserverEntry },
  ...{ DOMRect, DOMRectReadOnly: DOMRect, CSS, CSSStyleDeclaration, CSSStyleSheet, MediaQueryList, Image },
  FormData,
};

const functions = {
  ...{ requestAnimationFrame, cancelAnimationFrame, getComputedStyle, matchMedia },
  // These are called bare as often as on `window`, and then have no `this`.
  addEventListener: window.addEventListener.bind(window),
  removeEventListener: window.removeEventListener.bind(window),
  dispatchEvent: window.dispatchEvent.bind(window),
  getSelection: (): Selection => selection,
  scroll: (...target: ScrollArguments): void => root().scrollTo(...target),
  scrollTo: (...target: ScrollArguments): void => root().scrollTo(...target),
  scrollBy: (...distance: ScrollArguments): void => root().scrollBy(...distance),
  focus(): void {},
};

const objects = { window, self: window, top: window, parent: window, frameElement: null, document };

for (const [name, value] of Object.entries({ ...classes, ...functions, ...objects })) {
  Object.defineProperty(window, name, { value, writable: true, configurable: true });
}

const getters: Record<string, () => unknown> = {
  innerWidth: () => current.viewport.width,
  innerHeight: () => current.viewport.height,
  outerWidth: () => current.viewport.width,
  outerHeight: () => current.viewport.height,
  devicePixelRatio: () => current.viewport.scale,
  screen: () => ({ width: current.viewport.width, height: current.viewport.height }),
  scrollX: () => root().scrollLeft,
  scrollY: () => root().scrollTop,
  pageXOffset: () => root().scrollLeft,
  pageYOffset: () => root().scrollTop,
  visualViewport: () => null,
};
for (const [name, get] of Object.entries(getters)) Object.defineProperty(window, name, { get, configurable: true });
installWebGlobals();

uncaught.announce = ({ kind, value, promise }) =>
  kind === 'error'
    ? fire(
        window,
        new ErrorEvent('error', {
          cancelable: true,
          error: value,
          message: value instanceof Error ? value.message : '',
        }),
      )
    : fire(window, new PromiseRejectionEvent('unhandledrejection', { cancelable: true, reason: value, promise }));
