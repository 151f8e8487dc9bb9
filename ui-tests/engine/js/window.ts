/** Makes the global object a `Window`. Most interfaces are loaded only when a page first names them. */

import { matchMedia, MediaQueryList } from './cssom/media';
import { current } from './dom/current';
import { dispatching } from './dom/dispatch';
import { defineHandlers, EventTarget, fire } from './dom/event-target';
import { ErrorEvent, eventClasses, PromiseRejectionEvent } from './dom/events';
import { getSelection } from './html/document';
import { GLOBAL_EVENTS, WINDOW_EVENTS } from './html/handlers';
import { exposeElementInterfaces } from './html/interfaces';
import { Window } from './html/window';
import { words } from './idl/interface';
import { defineGlobals, lazyGlobals } from './idl/lazy';
import { type Uncaught, uncaught } from './loop/callbacks';
import { exposeSvgInterfaces } from './svg/interfaces';
import { getComputedStyle } from './view/computed';
import { cancelAnimationFrame, requestAnimationFrame } from './view/frames';
import { type ScrollArguments, scrollByOptions, scrollStateOf } from './view/scroll';
import { installWebGlobals } from './web/globals';

const LAZY = {
  'cssom/declaration.ts': 'CSSStyleDeclaration',
  'cssom/media-list.ts': 'MediaList',
  'cssom/namespace.ts': 'CSS',
  'cssom/rules.ts': `CSSConditionRule CSSContainerRule CSSCounterStyleRule CSSFontFaceRule CSSGroupingRule CSSImportRule
    CSSKeyframeRule CSSKeyframesRule CSSLayerBlockRule CSSLayerStatementRule CSSMediaRule CSSNamespaceRule
    CSSNestedDeclarations CSSPageRule CSSPropertyRule CSSRule CSSRuleList CSSScopeRule CSSStartingStyleRule CSSStyleRule
    CSSSupportsRule`,
  'cssom/sheet.ts': 'CSSStyleSheet StyleSheet StyleSheetList',
  'dom/attr.ts': 'Attr NamedNodeMap',
  'dom/character-data.ts': 'CDATASection CharacterData Comment DocumentType ProcessingInstruction Text',
  'dom/collections.ts': 'HTMLCollection NodeList',
  'dom/document.ts': 'Document HTMLDocument XMLDocument',
  'dom/element.ts': 'Element',
  'dom/fragment.ts': 'DocumentFragment',
  'dom/implementation.ts': 'DOMImplementation',
  'dom/mutation-observer.ts': 'MutationObserver MutationRecord',
  'dom/node.ts': 'Node',
  'dom/range.ts': 'AbstractRange Range StaticRange',
  'dom/rare-events.ts':
    'BeforeUnloadEvent CommandEvent DeviceMotionEvent DeviceOrientationEvent FormDataEvent TextEvent',
  'dom/selection.ts': 'Selection',
  'dom/shadow-root.ts': 'ShadowRoot',
  'dom/token-list.ts': 'DOMTokenList',
  'dom/touch-events.ts': 'Touch TouchEvent',
  'dom/traversal.ts': 'NodeFilter NodeIterator TreeWalker',
  'html/custom-elements.ts': 'CustomElementRegistry customElements',
  'html/dataset.ts': 'DOMStringMap',
  'html/element-internals.ts': 'CustomStateSet ElementInternals',
  'html/element.ts': 'HTMLElement',
  'html/elements/image.ts': 'Image',
  'html/elements/media.ts': 'Audio TextTrackList TimeRanges',
  'html/forms/files.ts': 'FileList',
  'html/forms/form-data.ts': 'FormData',
  'html/forms/form.ts': 'HTMLFormControlsCollection RadioNodeList',
  'html/forms/select.ts': 'HTMLOptionsCollection Option',
  'html/forms/validity.ts': 'ValidityState',
  'html/parsing/dom-parser.ts': 'DOMParser XMLSerializer',
  'view/canvas/context.ts': 'CanvasRenderingContext2D',
  'view/canvas/path.ts': 'Path2D',
  'view/canvas/styles.ts': 'CanvasGradient CanvasPattern',
  'view/fonts.ts': 'FontFace FontFaceSet',
  'view/matrix.ts': 'DOMMatrix DOMMatrixReadOnly DOMPoint DOMPointReadOnly SVGMatrix SVGPoint WebKitCSSMatrix',
  'view/observers.ts': 'IntersectionObserver IntersectionObserverEntry ResizeObserver ResizeObserverEntry',
  'view/rects.ts': 'DOMRect DOMRectList DOMRectReadOnly SVGRect',
  'view/screen.ts': 'screen Screen ScreenOrientation visualViewport VisualViewport',
  'view/web-animations/index.ts': `Animation AnimationEffect AnimationPlaybackEvent AnimationTimeline CSSAnimation
    CSSTransition DocumentTimeline KeyframeEffect`,
};

const scrolled = (): { x: number; y: number } => scrollStateOf(current.document.documentElement ?? current.document);

const GETTERS: Record<string, () => unknown> = {
  innerWidth: () => current.viewport.width,
  innerHeight: () => current.viewport.height,
  outerWidth: () => current.viewport.width,
  outerHeight: () => current.viewport.height,
  devicePixelRatio: () => current.viewport.scale,
  scrollX: () => scrolled().x,
  scrollY: () => scrolled().y,
  pageXOffset: () => scrolled().x,
  pageYOffset: () => scrolled().y,
  event: () => dispatching.event,
};

/** `[Replaceable]`: a page that assigns to one gets a plain variable in its place. */
function defineReplaceable(name: string, get: () => unknown): void {
  const set = (value: unknown): unknown =>
    Object.defineProperty(globalThis, name, { value, writable: true, enumerable: true, configurable: true });
  Object.defineProperty(globalThis, name, { get, set, enumerable: true, configurable: true });
}

function scrollWindow(relative: boolean): (...target: ScrollArguments) => void {
  return (...target) => scrollByOptions(current.document.documentElement ?? current.document, target, relative);
}

function announce({ kind, value, promise }: Uncaught): boolean {
  const message = value instanceof Error ? value.message : '';
  const event =
    kind === 'error'
      ? new ErrorEvent('error', { cancelable: true, error: value, message })
      : new PromiseRejectionEvent('unhandledrejection', { cancelable: true, reason: value, promise });
  return fire(current.window, event);
}

export function installWindow(): void {
  const window = Object.setPrototypeOf(globalThis, Window.prototype) as Window;
  Reflect.deleteProperty(window, Symbol.toStringTag);
  defineHandlers(Window.prototype, GLOBAL_EVENTS, WINDOW_EVENTS);
  defineGlobals(eventClasses);
  defineGlobals({ EventTarget, MediaQueryList, Window });
  defineGlobals({ requestAnimationFrame, cancelAnimationFrame, getComputedStyle, getSelection, matchMedia });
  defineGlobals({ scroll: scrollWindow(false), scrollTo: scrollWindow(false), scrollBy: scrollWindow(true) });
  // A browser ignores these too, in a tab that no script has opened.
  for (const name of words('focus blur close stop moveBy moveTo resizeBy resizeTo'))
    defineGlobals({ [name](): void {} });
  defineGlobals({ window, self: window, top: window, parent: window, frames: window, document: current.document });
  defineGlobals({ frameElement: null, opener: null, closed: false, length: 0, name: '', status: '' });
  defineGlobals({ screenX: 0, screenY: 0, screenLeft: 0, screenTop: 0 });
  for (const [name, get] of Object.entries(GETTERS)) defineReplaceable(name, get);
  lazyGlobals(LAZY);
  exposeElementInterfaces();
  exposeSvgInterfaces();
  installWebGlobals();
  uncaught.announce = announce;
}
