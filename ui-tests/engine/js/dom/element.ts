/** https://dom.spec.whatwg.org/#interface-element. The layers above add its markup, style and boxes. */

import { fail } from '../idl/convert';
import { checkCalls, defineAttribute, defineInterface, include, type Interface } from '../idl/interface';
import { loadModule } from '../idl/lazy';
import { asciiLowercase, asciiUppercase } from '../idl/strings';
import type * as attrs from './attr';
import {
  appendAttribute,
  type Attribute,
  attributeKey,
  changeAttribute,
  deleteAttribute,
  findByName,
} from './attributes';
import { findByNamespace, isHtmlInHtml, makeAttribute, reflect, setAttribute } from './attributes';
import { ChildNode, ElementSiblings, markUnscopable } from './child-node';
import { createElement } from './create-element';
import type { Document } from './document';
import { openAssignedSlot } from './flat-tree';
import { preInsert } from './mutation';
import { qualify, toNamespace, validateAndExtract, validateName } from './names';
import { Node } from './node';
import { ElementLists, ParentNode, selectors } from './parent-node';
import { type CustomState, runReactions } from './reactions';
import type * as shadowRoots from './shadow-root';
import { AFTER_CONNECT, ATTRIBUTES, COPY, CREATE_TEXT, CUSTOM, DOCUMENT, FIRST, LOCAL_NAME, NAMESPACE } from './slots';
import { NEXT, ON_ADOPT, ON_ATTRIBUTE, ON_CONNECT, ON_CREATE, ON_DISCONNECT, ON_PARSED, PARENT, PREFIX } from './slots';
import { SHADOW, SHADOW_INIT } from './slots';
import type * as tokenLists from './token-list';
import { isElement, toNode } from './tree';

const ATTRIBUTE_MAP = Symbol('attribute map');
const attr = (): typeof attrs => loadModule('dom/attr.ts');
const upperNames = new Map<string, string>();
/** Names that have passed `validateName`, which is slow beside the rest of setting an attribute. */
const validNames = new Set<string>();

function validAttributeName(name: string): string {
  if (!validNames.has(name)) validNames.add(validateName(name, 'attribute'));
  return name;
}

export function toElement(value: unknown): Element {
  if (!(value instanceof Node && isElement(value))) throw new TypeError("the argument is not of type 'Element'");
  return value;
}

/** The parent and the next sibling of what is inserted at a position. The parent is null outside a root. */
export function adjacentPlace(element: Element, where: string): { parent: Node | null; before: Node | null } {
  const position = asciiLowercase(`${where}`);
  if (position === 'beforebegin') return { parent: element[PARENT], before: element };
  if (position === 'afterbegin') return { parent: element, before: element[FIRST] };
  if (position === 'beforeend') return { parent: element, before: null };
  if (position === 'afterend') return { parent: element[PARENT], before: element[NEXT] };
  return fail('SyntaxError', `"${where}" is not a position`);
}

function insertAdjacent(element: Element, where: string, node: Node): Node | null {
  const { parent, before } = adjacentPlace(element, where);
  return parent && preInsert(node, parent, before);
}

export interface Element extends ParentNode, ChildNode, ElementSiblings, ElementLists {}
export class Element extends Node {
  declare [NAMESPACE]: string | null;
  declare [PREFIX]: string | null;
  declare [LOCAL_NAME]: string;
  declare [ATTRIBUTES]: Attribute[];
  declare [SHADOW]: shadowRoots.ShadowRoot | null;
  declare [CUSTOM]: CustomState | undefined;
  declare [ATTRIBUTE_MAP]?: attrs.NamedNodeMap;
  declare id: string;
  declare readonly classList: tokenLists.DOMTokenList;

  [ON_CREATE]?(): Element;
  [ON_ATTRIBUTE]?(name: string, value: string | null, old: string | null): void;
  [ON_CONNECT]?(): void;
  [ON_DISCONNECT]?(): void;
  [AFTER_CONNECT]?(): void;
  [ON_ADOPT]?(): void;
  [ON_PARSED]?(): void;

  get namespaceURI(): string | null {
    return this[NAMESPACE];
  }
  get prefix(): string | null {
    return this[PREFIX];
  }
  get localName(): string {
    return this[LOCAL_NAME];
  }
  get tagName(): string {
    const name = qualify(this[PREFIX], this[LOCAL_NAME]);
    if (!isHtmlInHtml(this)) return name;
    if (!upperNames.has(name)) upperNames.set(name, asciiUppercase(name));
    return upperNames.get(name)!;
  }

  hasAttributes(): boolean {
    return this[ATTRIBUTES].length > 0;
  }
  get attributes(): attrs.NamedNodeMap {
    return (this[ATTRIBUTE_MAP] ??= attr().createAttributeMap(this));
  }
  getAttributeNames(): string[] {
    return this[ATTRIBUTES].map(({ name }) => name);
  }
  getAttribute(name: string): string | null {
    return findByName(this, attributeKey(this, `${name}`))?.value ?? null;
  }
  getAttributeNS(namespace: string | null, localName: string): string | null {
    return findByNamespace(this, toNamespace(namespace), `${localName}`)?.value ?? null;
  }
  hasAttribute(name: string): boolean {
    return findByName(this, attributeKey(this, `${name}`)) !== undefined;
  }
  hasAttributeNS(namespace: string | null, localName: string): boolean {
    return findByNamespace(this, toNamespace(namespace), `${localName}`) !== undefined;
  }
  setAttribute(qualifiedName: string, given: unknown): void {
    const name = attributeKey(this, validAttributeName(`${qualifiedName}`));
    const value = `${given}`;
    const found = findByName(this, name);
    if (found) changeAttribute(this, found, value);
    else appendAttribute(this, { namespace: null, prefix: null, localName: name, name, value });
    runReactions();
  }
  setAttributeNS(space: string | null, qualifiedName: string, value: unknown): void {
    const { namespace, prefix, localName } = validateAndExtract(space, `${qualifiedName}`, 'attribute');
    const found = findByNamespace(this, namespace, localName);
    if (found) changeAttribute(this, found, `${value}`);
    else appendAttribute(this, makeAttribute(namespace, prefix, localName, `${value}`));
    runReactions();
  }
  removeAttribute(name: string): void {
    deleteAttribute(this, findByName(this, attributeKey(this, `${name}`)));
  }
  removeAttributeNS(namespace: string | null, localName: string): void {
    deleteAttribute(this, findByNamespace(this, toNamespace(namespace), `${localName}`));
  }
  toggleAttribute(qualifiedName: string, force: boolean | undefined = undefined): boolean {
    const name = attributeKey(this, validAttributeName(`${qualifiedName}`));
    const found = findByName(this, name);
    const wanted = force === undefined ? !found : Boolean(force);
    if (!wanted) deleteAttribute(this, found);
    else if (!found) setAttribute(this, name, '');
    return wanted;
  }
  getAttributeNode(name: string): attrs.Attr | null {
    return attr().attrOf(this, findByName(this, attributeKey(this, `${name}`)));
  }
  getAttributeNodeNS(namespace: string | null, localName: string): attrs.Attr | null {
    return attr().attrOf(this, findByNamespace(this, toNamespace(namespace), `${localName}`));
  }
  setAttributeNode(node: attrs.Attr): attrs.Attr | null {
    return attr().setAttr(this, node);
  }
  setAttributeNodeNS(node: attrs.Attr): attrs.Attr | null {
    return attr().setAttr(this, node);
  }
  removeAttributeNode(node: attrs.Attr): attrs.Attr {
    return attr().removeAttr(this, node);
  }

  attachShadow(init: object): shadowRoots.ShadowRoot {
    const { attachShadow, toShadowInit } = loadModule<typeof shadowRoots>('dom/shadow-root.ts');
    return attachShadow(this, toShadowInit(init));
  }
  get shadowRoot(): shadowRoots.ShadowRoot | null {
    return this[SHADOW]?.[SHADOW_INIT].mode === 'open' ? this[SHADOW] : null;
  }
  get assignedSlot(): Element | null {
    return openAssignedSlot(this);
  }

  closest(selector: string): Element | null {
    return selectors().closest(this, `${selector}`);
  }
  matches(selector: string): boolean {
    return selectors().matches(this, `${selector}`);
  }
  webkitMatchesSelector(selector: string): boolean {
    return selectors().matches(this, `${selector}`);
  }
  insertAdjacentElement(where: string, element: Element): Node | null {
    return insertAdjacent(this, where, toElement(toNode(element)));
  }
  insertAdjacentText(where: string, data: string): void {
    insertAdjacent(this, where, this[DOCUMENT][CREATE_TEXT](`${data}`));
  }

  override [COPY](document: Document): Node {
    const copy = createElement(document, this[LOCAL_NAME], this[NAMESPACE], this[PREFIX], this[CUSTOM]?.is ?? null);
    const all = this[ATTRIBUTES];
    for (let index = 0; index < all.length; index++) {
      const { namespace, prefix, localName, name, value } = all[index];
      appendAttribute(copy, { namespace, prefix, localName, name, value });
    }
    return copy;
  }
}

/** Defines a property that stands for an attribute as a list of tokens. */
export function reflectTokens(type: Interface<Element>, property: string, name: string, supported?: string): void {
  const slot = Symbol(property);
  defineAttribute(
    type,
    property,
    function () {
      const lists = this as unknown as Record<symbol, tokenLists.DOMTokenList>;
      return (lists[slot] ??= loadModule<typeof tokenLists>('dom/token-list.ts').createTokenList(
        this,
        name,
        supported,
      ));
    },
    function (value: unknown) {
      setAttribute(this, name, `${value}`);
    },
  );
}

checkCalls(Element, 'getAttribute hasAttribute setAttribute removeAttribute');
defineInterface(Element);
for (const mixin of [ParentNode, ChildNode, ElementSiblings, ElementLists]) include(mixin, Element);
markUnscopable('before after replaceWith remove prepend append replaceChildren slot', Element);
reflect(Element, { strings: 'id className=class slot' });
reflectTokens(Element, 'classList', 'class');
reflectTokens(Element, 'part', 'part');
