/** Makes the global object a `Window`. */

import { CSS, CSSStyleDeclaration, getComputedStyle } from '../css/declaration';
import { matchMedia, MediaQueryList } from '../css/media';
import { CSSStyleSheet } from '../css/sheets';
import { DOMTokenList, HTMLCollection, NodeList } from '../dom/collections';
import { current, ORIGIN } from '../dom/current';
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
import { Intl } from '../intl/index';
import { DOMRect } from '../layout/geometry';
import { IntersectionObserver, IntersectionObserverEntry, ResizeObserver } from '../layout/observers';
import type { ScrollArguments } from '../layout/scroll';
import { reportError, uncaught } from '../loop/callbacks';
import { cancelAnimationFrame, requestAnimationFrame } from '../loop/frames';
import { cancelTask, queueTask, startTimer } from '../loop/tasks';
import { native } from '../native';
import { AbortController, AbortSignal } from './abort';
import { Blob, File, TextDecoder, TextEncoder } from './bytes';
import { structuredClone } from './clone';
import { console } from './console';
import { fetch, Headers, Request, Response } from './fetch';
import { history, location, navigate } from './history';
import { MessageChannel, MessagePort, postMessage } from './messages';
import { crypto, performance, VirtualDate } from './repeatable';
import { ApplicationServices } from './services';
import { createStorage, Storage } from './storage';
import { URL, URLSearchParams } from './url';

class Window extends EventTarget {}
defineHandlers(Window.prototype, `${GLOBAL_EVENTS} beforeunload hashchange message popstate unhandledrejection`);

/** Nothing is ever one, since `attachShadow` is not supported. Libraries test for it with `instanceof`. */
class ShadowRoot extends DocumentFragment {}

const window = Object.setPrototypeOf(globalThis, Window.prototype) as Window;
const document = createDocument();
const root = (): Document['documentElement'] => document.documentElement;

type Callback = (...args: unknown[]) => unknown;

const timer =
  (repeat: boolean) =>
  (callback: Callback, timeout?: unknown, ...args: unknown[]): number =>
    startTimer(() => callback.apply(window, args), timeout, repeat);

const unsupported = (name: string) => (): never => {
  throw new DOMException(`${name} is not supported by this host`, 'NotSupportedError');
};

function Image(width?: number, height?: number): Node {
  return Object.assign(document.createElement('img'), width === undefined ? {} : { width, height });
}

const classes = {
  ...{ ...eventClasses, ...elementClasses, Window, Document, Node, CharacterData, Text, Comment, DocumentFragment },
  ...{ ShadowRoot, EventTarget, NodeList, HTMLCollection, DOMTokenList, NodeFilter, TreeWalker, Range, Selection },
  ...{ MutationObserver, MutationRecord, ResizeObserver, IntersectionObserver, IntersectionObserverEntry },
  ...{ DOMRect, DOMRectReadOnly: DOMRect, CSS, CSSStyleDeclaration, CSSStyleSheet, MediaQueryList, Image },
  ...{ URL, URLSearchParams, FormData, Headers, Request, Response, AbortController, AbortSignal, Storage },
  ...{ Blob, File, TextEncoder, TextDecoder, MessageChannel, MessagePort, Intl, Date: VirtualDate },
};

const functions = {
  ...{ setTimeout: timer(false), setInterval: timer(true), clearTimeout: cancelTask, clearInterval: cancelTask },
  ...{ requestAnimationFrame, cancelAnimationFrame, cancelIdleCallback: cancelTask },
  requestIdleCallback: (callback: Callback): number =>
    queueTask(() => callback({ didTimeout: false, timeRemaining: () => 50 }), 1),
  queueMicrotask(callback: Callback): void {
    Promise.resolve()
      .then(() => void callback())
      .catch(reportError);
  },
  ...{ getComputedStyle, matchMedia, fetch, structuredClone, postMessage, reportError },
  // These are called bare as often as on `window`, and then have no `this`.
  addEventListener: window.addEventListener.bind(window),
  removeEventListener: window.removeEventListener.bind(window),
  dispatchEvent: window.dispatchEvent.bind(window),
  getSelection: (): Selection => selection,
  scroll: (...target: ScrollArguments): void => root().scrollTo(...target),
  scrollTo: (...target: ScrollArguments): void => root().scrollTo(...target),
  scrollBy: (...distance: ScrollArguments): void => root().scrollBy(...distance),
  focus(): void {},
  ...Object.fromEntries(
    ['alert', 'confirm', 'prompt', 'open', 'print'].map((name) => [name, unsupported(`window.${name}`)]),
  ),
};

const objects = {
  ...{ window, self: window, top: window, parent: window, frameElement: null, origin: ORIGIN, isSecureContext: true },
  ...{
    document,
    history,
    console,
    performance,
    crypto,
    localStorage: createStorage(),
    sessionStorage: createStorage(),
  },
  ApplicationServices,
  navigator: {
    ...{ userAgent: 'Mozilla/5.0 (X11; Linux x86_64) Timetrial', platform: 'Linux x86_64', vendor: '' },
    ...{ language: 'en-US', languages: ['en-US'], onLine: true, maxTouchPoints: 0, webdriver: true },
  },
  // Bundlers replace this expression, so packages read it without checking that they run in Node.
  process: { env: { NODE_ENV: native.mode } },
};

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
Object.defineProperty(window, 'location', { get: () => location, set: (url) => navigate(url, false) });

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
