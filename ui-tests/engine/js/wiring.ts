/**
 * Connects the layers. No other module fills in the extension points of another layer at start-up, and subscribers are
 * called in the order in which they are added here.
 */

import { InlineStyle, SheetLists } from './cssom/members';
import { cssomSteps } from './cssom/steps';
import { createDoctype } from './dom/character-data';
import { createElement } from './dom/create-element';
import { current } from './dom/current';
import { createDocument, Document, HTML_DOCUMENT } from './dom/document';
import { Element } from './dom/element';
import { defineHandlers } from './dom/event-target';
import { append } from './dom/mutation';
import { Node } from './dom/node';
import { language, steps } from './dom/steps';
import { reflectAria } from './html/aria';
import { getSelection, HTMLDocumentMembers } from './html/document';
import { HTMLElement } from './html/element';
import { activeElementIn, blurLeaving, noteAutofocus } from './html/focus';
import { noteControlName } from './html/forms/kinds';
import { GLOBAL_EVENTS, updateHandler } from './html/handlers';
import { interfaceFor } from './html/interfaces';
import { createContextualFragment, InnerMarkup, OuterMarkup } from './html/parsing/markup';
import { pseudoClass } from './html/pseudo-classes';
import { htmlSteps, presentation } from './html/steps';
import { baseUrl, resolveUrl } from './html/urls';
import { updateNamedElement, updateNamedId } from './html/window';
import { defineAttribute, defineSlots, include, type Interface } from './idl/interface';
import { defineLazy, lazyMethods, loadModule } from './idl/lazy';
import { PointerCapture } from './input/capture';
import { isHoverStale, refreshHover } from './input/pointer';
import { NONE, native } from './native';
import type * as canvases from './view/canvas/context';
import { beforeLayout } from './view/flush';
import { frameSteps } from './view/frames';
import type * as innerTexts from './view/inner-text';
import {
  defineMouseCoordinates,
  DocumentView,
  ElementBox,
  ImagePosition,
  OffsetBox,
  PointQueries,
} from './view/members';
import * as mirror from './view/mirror';
import { syncPseudoClasses } from './view/pseudo-classes';
import { scrollIntoView } from './view/scroll';
import { sheetsChanged, syncSheets } from './view/sheets';
import { CONTROL_NAMES, controlCopied, forgetStates, stateChanged, syncStates } from './view/states';
import type * as uses from './view/svg-use';
import { isRendered, isVisible } from './view/visibility';

const ANIMATIONS = 'view/web-animations/index.ts';

/** Adds the members of other standards to an interface that is loaded on demand. */
function extend(type: Interface): void {
  if (type.name === 'ShadowRoot') {
    for (const members of [InnerMarkup, SheetLists, PointQueries]) include(members, type);
    lazyMethods(type, ANIMATIONS, 'getAnimations');
    Object.assign(type.prototype, { getSelection });
    defineAttribute(type as Interface<Node>, 'activeElement', function () {
      return activeElementIn(this);
    });
  } else if (type.name === 'HTMLImageElement') {
    include(ImagePosition, type);
  } else if (type.name === 'Selection') {
    lazyMethods(type, 'input/rich-editing.ts', 'modify');
  } else if (type.name === 'Range') {
    Object.assign(type.prototype, { createContextualFragment });
    lazyMethods(type, 'view/range-rects.ts', 'getClientRects getBoundingClientRect');
  } else if (/^SVG(Graphics|Geometry|TextContent|SVG)Element$/.test(type.name)) {
    include(loadModule('view/svg-geometry.ts')[type.name] as Interface, type);
  }
}

function wireHtml(): void {
  Object.assign(language, { interfaceFor, pseudoClass, extend, baseUrl, resolveUrl });
  steps.leaving.push(blurLeaving);
  steps.attributeChanged.push(updateHandler, noteAutofocus, updateNamedElement, noteControlName);
  steps.idChanged.push(updateNamedId);
  include(InnerMarkup, Element);
  include(OuterMarkup, Element);
  reflectAria(Element);
  include(HTMLDocumentMembers, Document);
  defineHandlers(Document.prototype, GLOBAL_EVENTS, 'readystatechange visibilitychange');
  lazyMethods(Document, 'web/xpath.ts', 'createExpression createNSResolver evaluate');
  lazyMethods(Document, 'html/document-write.ts', 'open write writeln close');
  defineLazy(Document, 'parseHTMLUnsafe', () => loadModule('html/parsing/dom-parser.ts').parseHTMLUnsafe);
  include(InlineStyle, HTMLElement);
  include(SheetLists, Document);
}

function useCopied(use: Element): void {
  const { syncUses, useCopied } = loadModule<typeof uses>('view/svg-use.ts');
  if (!beforeLayout.includes(syncUses)) beforeLayout.push(syncUses);
  useCopied(use);
}

function wireView(): void {
  defineSlots(Node, { [mirror.HANDLE]: NONE });
  steps.inserted.push(mirror.nodeInserted);
  steps.removed.push(mirror.nodeRemoved);
  steps.attributeChanged.push(mirror.attributeChanged);
  steps.dataReplaced.push(mirror.dataChanged);
  steps.flatTreeChanged.push(mirror.flatTreeChanged);
  htmlSteps.stateChanged.push(stateChanged);
  cssomSteps.sheetsChanged.push(sheetsChanged);
  cssomSteps.viewportChanged.push(mirror.invalidate);
  for (const name of CONTROL_NAMES) mirror.mirrorSteps.copied.set(name, controlCopied);
  mirror.mirrorSteps.copied.set('use', useCopied);
  beforeLayout.push(forgetStates, mirror.syncTree, syncStates, syncSheets, syncPseudoClasses);

  Object.assign(presentation, {
    isRendered,
    isVisible,
    contextOf: (canvas: Element) => loadModule<typeof canvases>('view/canvas/context.ts').contextOf(canvas),
    reveal: (element: Element) => scrollIntoView(element, { block: 'nearest' }),
    innerText: (element: Element) => loadModule<typeof innerTexts>('view/inner-text.ts').innerText(element),
  });
  include(ElementBox, Element);
  include(OffsetBox, HTMLElement);
  include(PointQueries, Document);
  include(DocumentView, Document);
  defineMouseCoordinates();
  lazyMethods(Element, ANIMATIONS, 'animate getAnimations');
  lazyMethods(Document, ANIMATIONS, 'getAnimations');
  defineAttribute(Document, 'timeline', () => loadModule(ANIMATIONS).defaultTimeline);
  defineAttribute(Document, 'fonts', () => loadModule('view/fonts.ts').fonts);
}

function wireInput(): void {
  Object.assign(frameSteps, { refreshHover, isHoverStale });
  include(PointerCapture, Element);
  lazyMethods(Document, 'input/commands.ts', 'execCommand queryCommandEnabled queryCommandSupported');
}

export function wireLayers(): void {
  wireHtml();
  wireView();
  wireInput();
}

/** Makes the document that the window shows, with an empty head and body. */
export function createPageDocument(): void {
  const document = (current.document = createDocument(HTML_DOCUMENT));
  mirror.bind(document, native.documentHandle());
  append(document, createDoctype(document, 'html', '', ''));
  const root = append(document, createElement(document, 'html'));
  append(root, createElement(document, 'head'));
  append(root, createElement(document, 'body'));
}
