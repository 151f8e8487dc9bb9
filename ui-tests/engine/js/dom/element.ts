/** `Element`: attributes, markup and selectors. Its boxes are in `layout/box-element`, which it extends. */

import { type CSSStyleDeclaration, inlineStyle } from '../css/declaration';
import { BoxElement } from '../layout/box-element';
import { type Handle, native } from '../native';
import { DOMTokenList } from './collections';
import { current } from './current';
import { defineHandlers } from './event-target';
import { GLOBAL_EVENTS } from './events';
import { blur, focus, type FocusOptions, tabIndexOf } from './focus';
import { exposeFields, inheritAsOwn } from './interfaces';
import { HTML, parseMarkup, serialize, serializeChildren } from './markup';
import { mirrorAttribute } from './mirror';
import { mutationObservers, recordMutation } from './mutations';
import { ELEMENT_NODE, elementAncestry, Node, replaceAll } from './node';
import { datasetOf, reflect } from './reflection';
import { matches } from './selectors';

export interface Attribute {
  name: string;
  localName: string;
  value: string;
}

const ADJACENT = { beforebegin: 'before', afterbegin: 'prepend', beforeend: 'append', afterend: 'after' } as const;
type Position = keyof typeof ADJACENT;

export class Element extends BoxElement {
  localName: string;
  namespaceURI: string;
  _attributes = new Map<string, string>();
  declare _style?: CSSStyleDeclaration;
  declare _dataset?: Record<string, string | undefined>;
  declare id: string;
  declare className: string;

  constructor(localName: string, namespaceURI: string) {
    super();
    this.localName = localName;
    this.namespaceURI = namespaceURI;
  }

  _attributeChanged?(name: string, value: string | null): void;
  /** Called on elements that the HTML parser made, once they have their children. */
  _parsed?(): void;
  /** What the engine is told of an attribute, where that is not its value. Null hides it. */
  _mirrorValue?(name: string, value: string): string | null;

  get nodeType(): number {
    return ELEMENT_NODE;
  }
  get tagName(): string {
    return this.namespaceURI === HTML ? this.localName.toUpperCase() : this.localName;
  }
  get nodeName(): string {
    return this.tagName;
  }
  /** The node that holds this element's markup. */
  get _container(): Node {
    return this;
  }
  /** Whether this is a form control that takes no input. */
  get _disabled(): boolean {
    return false;
  }
  get shadowRoot(): null {
    return null;
  }

  _createMirror(parent: Handle): Handle {
    const flat: string[] = [];
    this._attributes.forEach((given, name) => {
      const value = this._mirrorValue ? this._mirrorValue(name, given) : given;
      if (value !== null) flat.push(name, value.toWellFormed());
    });
    return native.createElement(parent, this.namespaceURI, this.localName, flat);
  }
  _copy(): Node {
    const copy = new (this.constructor as typeof Element)(this.localName, this.namespaceURI);
    if (this._attributes.size > 0) copy._attributes = new Map(this._attributes);
    return copy;
  }
  _key(name: string): string {
    return this.namespaceURI === HTML ? String(name).toLowerCase() : String(name);
  }
  _store(name: string, value: string | null): void {
    const oldValue = this._attributes.get(name) ?? null;
    if (mutationObservers.size > 0) recordMutation({ type: 'attributes', target: this, attributeName: name, oldValue });
    if (value === oldValue) return;
    if (value === null) this._attributes.delete(name);
    else this._attributes.set(name, value);
    mirrorAttribute(this, name, value !== null && this._mirrorValue ? this._mirrorValue(name, value) : value);
    if (name.startsWith('on') && name in Element.prototype) setInlineHandler(this, name, value);
    this._attributeChanged?.(name, value);
  }

  get attributes(): Attribute[] {
    return Array.from(this._attributes, ([name, value]) => ({ name, localName: name, value }));
  }
  getAttribute(name: string): string | null {
    return this._attributes.get(name) ?? this._attributes.get(this._key(name)) ?? null;
  }
  getAttributeNames(): string[] {
    return [...this._attributes.keys()];
  }
  hasAttribute(name: string): boolean {
    return this.getAttribute(name) !== null;
  }
  hasAttributes(): boolean {
    return this._attributes.size > 0;
  }
  setAttribute(name: string, value: unknown): void {
    this._store(this._key(name), String(value));
  }
  removeAttribute(name: string): void {
    if (this.hasAttribute(name)) this._store(this._key(name), null);
  }
  toggleAttribute(name: string, force: boolean = !this.hasAttribute(name)): boolean {
    if (!force) this.removeAttribute(name);
    else if (!this.hasAttribute(name)) this.setAttribute(name, '');
    return Boolean(force);
  }
  getAttributeNS(_namespace: string | null, name: string): string | null {
    return this.getAttribute(name);
  }
  setAttributeNS(_namespace: string | null, name: string, value: unknown): void {
    this.setAttribute(name, value);
  }
  removeAttributeNS(_namespace: string | null, name: string): void {
    this.removeAttribute(name);
  }

  get classList(): DOMTokenList {
    return new DOMTokenList(this, 'class');
  }
  get dataset(): Record<string, string | undefined> {
    return (this._dataset ??= datasetOf(this));
  }
  get style(): CSSStyleDeclaration {
    return (this._style ??= inlineStyle(this));
  }
  set style(text: string) {
    this.style.cssText = text;
  }
  get tabIndex(): number {
    return tabIndexOf(this) ?? -1;
  }
  set tabIndex(value: number) {
    this.setAttribute('tabindex', value);
  }
  focus(options?: FocusOptions): void {
    focus(this, options);
  }
  blur(): void {
    blur(this);
  }

  matches(selector: string): boolean {
    return matches(this, selector);
  }
  closest(selector: string): Element | null {
    return elementAncestry(this).find((element) => matches(element, selector)) ?? null;
  }

  get innerHTML(): string {
    return serializeChildren(this);
  }
  set innerHTML(html: string | null) {
    replaceAll(this._container, html === '' || html === null ? null : parseMarkup(String(html), this));
  }
  get outerHTML(): string {
    return serialize(this);
  }
  set outerHTML(html: string) {
    this.replaceWith(parseMarkup(String(html), this.parentElement ?? current.document.body));
  }
  insertAdjacentElement<T extends Node | string>(position: Position, content: T): T {
    const method = ADJACENT[position.toLowerCase() as Position];
    if (!method) throw new DOMException(`"${position}" is not a position`, 'SyntaxError');
    this[method](content);
    return content;
  }
  insertAdjacentText(position: Position, text: string): void {
    this.insertAdjacentElement(position, String(text));
  }
  insertAdjacentHTML(position: Position, html: string): void {
    const outside = /^(beforebegin|afterend)$/i.test(position);
    this.insertAdjacentElement(position, parseMarkup(String(html), (outside && this.parentElement) || this));
  }
}

function setInlineHandler(element: Element, name: string, body: string | null): void {
  const handler = (event: unknown): unknown => new Function('event', body!).call(element, event);
  Reflect.set(element, name, body === null ? null : handler);
}

exposeFields(Element.prototype, 'localName namespaceURI');
inheritAsOwn(Element, Node);
reflect(Element, { strings: 'id className=class slot role' });
defineHandlers(Element.prototype, GLOBAL_EVENTS);

export class SVGElement extends Element {
  get ownerSVGElement(): Element | null {
    return this.parentElement?.closest('svg') ?? null;
  }
}

export class SVGSVGElement extends SVGElement {}
