/** https://html.spec.whatwg.org/#htmlelement */

import { attribute, hasAttribute, reflect, setAttribute } from '../dom/attributes';
import { createElement } from '../dom/create-element';
import { current } from '../dom/current';
import { Element } from '../dom/element';
import { defineHandlers } from '../dom/event-target';
import { PointerEvent } from '../dom/events';
import { append, detach, replace, replaceAll } from '../dom/mutation';
import type { Node } from '../dom/node';
import { withReactions } from '../dom/reactions';
import { CREATE_FRAGMENT, CREATE_TEXT, DATA, DOCUMENT, NEXT, PARENT, PREVIOUS } from '../dom/slots';
import { replaceData } from '../dom/text';
import { htmlName, isText, parentElementOf } from '../dom/tree';
import { fail, toLong, toStringOrEmpty } from '../idl/convert';
import { defineInterface, include, words } from '../idl/interface';
import { lazyMethods, loadModule } from '../idl/lazy';
import { keywordOf } from '../idl/reflect';
import { asciiLowercase } from '../idl/strings';
import type * as customElements from './custom-elements';
import type * as datasets from './dataset';
import { editableState, isEditable } from './editable';
import { blur, focus, type FocusOptions, tabIndexOf } from './focus';
import { isDisabled } from './forms/kinds';
import { GLOBAL_EVENTS } from './handlers';
import { presentation } from './steps';

const DATASET = Symbol('dataset');
const clicking = new Set<Element>();

/** What HTML, SVG and MathML elements share. */
export abstract class HTMLOrSVGElement extends Element {
  declare [DATASET]?: datasets.DOMStringMap;

  get dataset(): datasets.DOMStringMap {
    return (this[DATASET] ??= loadModule<typeof datasets>('html/dataset.ts').createDataset(this));
  }
  get tabIndex(): number {
    return tabIndexOf(this) ?? (['a', 'area', 'object'].includes(this.localName) ? 0 : -1);
  }
  set tabIndex(value: number) {
    setAttribute(this, 'tabindex', `${toLong(value)}`);
  }
  focus(options: FocusOptions = {}): void {
    focus(this, options);
  }
  blur(): void {
    blur(this);
  }
}
reflect(HTMLOrSVGElement, { strings: 'nonce', booleans: 'autofocus' });

/** https://html.spec.whatwg.org/#rendered-text-fragment */
function textFragment(context: Node, text: string): Node {
  const document = context[DOCUMENT];
  const fragment = document[CREATE_FRAGMENT]();
  text.split(/\r\n|[\r\n]/).forEach((line, index) => {
    if (index > 0) append(fragment, createElement(document, 'br'));
    if (line !== '') append(fragment, document[CREATE_TEXT](line));
  });
  return fragment;
}

function mergeWithNext(node: Node | null): void {
  const next = node?.[NEXT];
  if (!node || !next || !isText(node) || !isText(next)) return;
  replaceData(node, node[DATA].length, 0, next[DATA]);
  detach(next);
}

/** The nearest answer of an attribute that is inherited unless it says yes or no. */
function inherited(start: Element, name: string, yes: string, no: string): boolean {
  for (let element: Element | null = start; element; element = parentElementOf(element)) {
    const stated = attribute(element, name)?.toLowerCase();
    if (stated === '' || stated === yes || stated === no) return stated !== no;
  }
  return true;
}

/** A click that follows from another has its place and its keys. */
export function click(element: Element, cause?: object): void {
  if ((isDisabled(element) && htmlName(element) !== 'fieldset') || clicking.has(element)) return;
  clicking.add(element);
  const init = { bubbles: true, cancelable: true, composed: true, view: current.window, pointerId: -1 };
  for (const name of cause ? words('clientX clientY screenX screenY altKey ctrlKey metaKey shiftKey') : []) {
    Reflect.set(init, name, Reflect.get(cause!, name));
  }
  try {
    Element.prototype.dispatchEvent.call(element, new PointerEvent('click', init));
  } finally {
    clicking.delete(element);
  }
}

export interface HTMLElement extends HTMLOrSVGElement {}
export class HTMLElement extends Element {
  // @ts-expect-error -- The element is made by the registry, or is the one that is being upgraded.
  constructor() {
    return loadModule<typeof customElements>('html/custom-elements.ts').constructElement(new.target) as HTMLElement;
  }

  get innerText(): string {
    return presentation.innerText(this);
  }
  set innerText(text: string) {
    withReactions(() => replaceAll(this, textFragment(this, toStringOrEmpty(text))));
  }
  get outerText(): string {
    return presentation.innerText(this);
  }
  set outerText(text: string) {
    const parent = this[PARENT] ?? fail('NoModificationAllowedError', 'the element has no parent');
    const [previous, next, fragment] = [this[PREVIOUS], this[NEXT], textFragment(this, toStringOrEmpty(text))];
    if (!fragment.hasChildNodes()) append(fragment, this[DOCUMENT][CREATE_TEXT](''));
    withReactions(() => replace(this, fragment, parent));
    mergeWithNext(next && next[PREVIOUS]);
    mergeWithNext(previous);
  }
  get hidden(): boolean | string {
    return attribute(this, 'hidden')?.toLowerCase() === 'until-found' ? 'until-found' : hasAttribute(this, 'hidden');
  }
  set hidden(value: unknown) {
    const untilFound = typeof value === 'string' && asciiLowercase(value) === 'until-found';
    setAttribute(this, 'hidden', untilFound ? 'until-found' : value ? '' : null);
  }
  get draggable(): boolean {
    const stated = keywordOf(attribute(this, 'draggable'), { values: 'true false' });
    const name = htmlName(this);
    return stated ? stated === 'true' : name === 'img' || (name === 'a' && hasAttribute(this, 'href'));
  }
  set draggable(value: boolean) {
    setAttribute(this, 'draggable', `${Boolean(value)}`);
  }
  get translate(): boolean {
    return inherited(this, 'translate', 'yes', 'no');
  }
  set translate(value: boolean) {
    setAttribute(this, 'translate', value ? 'yes' : 'no');
  }
  get spellcheck(): boolean {
    return inherited(this, 'spellcheck', 'true', 'false');
  }
  set spellcheck(value: boolean) {
    setAttribute(this, 'spellcheck', `${Boolean(value)}`);
  }
  get contentEditable(): string {
    return editableState(this);
  }
  set contentEditable(value: string) {
    const state = keywordOf(`${value}`, { values: 'true false plaintext-only inherit' });
    if (!state) fail('SyntaxError', `"${value}" is not one of true, false, plaintext-only and inherit`);
    setAttribute(this, 'contenteditable', state === 'inherit' ? null : state);
  }
  get isContentEditable(): boolean {
    return isEditable(this);
  }
  get popover(): string | null {
    const stated = attribute(this, 'popover');
    return stated === '' ? 'auto' : keywordOf(stated, { values: 'auto manual hint', missing: null, invalid: 'manual' });
  }
  set popover(value: string | null) {
    setAttribute(this, 'popover', value === null || value === undefined ? null : `${value}`);
  }
  click(): void {
    click(this);
  }
}
defineInterface(HTMLElement);
include(HTMLOrSVGElement, HTMLElement);
defineHandlers(HTMLElement.prototype, GLOBAL_EVENTS);
lazyMethods(HTMLElement, 'html/popover.ts', 'showPopover hidePopover togglePopover');
lazyMethods(HTMLElement, 'html/element-internals.ts', 'attachInternals');
reflect(
  HTMLElement,
  { strings: 'title lang accessKey', booleans: 'inert' },
  {
    dir: { values: 'ltr rtl auto' },
    inputMode: { values: 'none text tel url email numeric decimal search' },
    enterKeyHint: { values: 'enter done go next previous search send' },
    autocapitalize: { values: 'none sentences words characters', invalid: 'sentences' },
  },
);
