/** Attributes as nodes, and their map: https://dom.spec.whatwg.org/#interface-attr */

import { fail, toUnsignedLong } from '../idl/convert';
import { defineIterable, legacyHandler } from '../idl/indexed';
import { allocate, defineInterfaces, defineSlots, illegalConstructor, toInterface } from '../idl/interface';
import { appendAttribute, type Attribute, attributeKey, changeAttribute, deleteAttribute } from './attributes';
import { findByName, findByNamespace, handleChange, isHtmlInHtml } from './attributes';
import type { Document } from './document';
import type { Element } from './element';
import { toNamespace } from './names';
import { initNode, Node } from './node';
import { runReactions } from './reactions';
import { ATTRIBUTES, COPY, DOCUMENT, TYPE } from './slots';
import { ATTRIBUTE_NODE } from './tree';

const RECORD = Symbol('attribute');
const ELEMENT = Symbol('element');

export class Attr extends Node {
  declare [RECORD]: Attribute;
  /** The last element that had it. */
  declare [ELEMENT]: Element | null;

  get namespaceURI(): string | null {
    return this[RECORD].namespace;
  }
  get prefix(): string | null {
    return this[RECORD].prefix;
  }
  get localName(): string {
    return this[RECORD].localName;
  }
  get name(): string {
    return this[RECORD].name;
  }
  get value(): string {
    return this[RECORD].value;
  }
  set value(given: string) {
    const [value, element] = [`${given}`, this.ownerElement];
    if (element) changeAttribute(element, this[RECORD], value);
    else this[RECORD].value = value;
    runReactions();
  }
  get ownerElement(): Element | null {
    return this[ELEMENT]?.[ATTRIBUTES].includes(this[RECORD]) ? this[ELEMENT] : null;
  }
  get specified(): boolean {
    return true;
  }
  override [COPY](document: Document): Node {
    return createAttr(document, { ...this[RECORD] }, null);
  }
}
defineSlots(Attr, { [TYPE]: ATTRIBUTE_NODE });

export function createAttr(document: Document, record: Attribute, element: Element | null): Attr {
  const attr = initNode(allocate(Attr), document);
  attr[RECORD] = record;
  attr[ELEMENT] = element;
  return (record.node = attr);
}

export function attrOf(element: Element, record: Attribute | undefined): Attr | null {
  return record ? (record.node ?? createAttr(element[DOCUMENT], record, element)) : null;
}

/** https://dom.spec.whatwg.org/#concept-element-attributes-set */
export function setAttr(element: Element, given: unknown): Attr | null {
  const attr = toInterface(given, Attr);
  if (attr.ownerElement === element) return attr;
  if (attr.ownerElement) fail('InUseAttributeError', 'the attribute belongs to another element');
  const record = attr[RECORD];
  const old = findByNamespace(element, record.namespace, record.localName);
  const replaced = attrOf(element, old);
  attr[ELEMENT] = element;
  attr[DOCUMENT] = element[DOCUMENT];
  if (old) {
    element[ATTRIBUTES][element[ATTRIBUTES].indexOf(old)] = record;
    handleChange(element, record, old.value, record.value);
  } else {
    appendAttribute(element, record);
  }
  runReactions();
  return replaced;
}

function take(element: Element, record: Attribute | undefined): Attr {
  const attr = attrOf(element, record) ?? fail('NotFoundError', 'the element has no such attribute');
  deleteAttribute(element, record);
  return attr;
}

export function removeAttr(element: Element, given: unknown): Attr {
  const attr = toInterface(given, Attr);
  return take(element, attr.ownerElement === element ? attr[RECORD] : undefined);
}

export class NamedNodeMap {
  declare [ELEMENT]: Element;
  declare [Symbol.iterator]: () => Iterator<Attr>;

  constructor() {
    illegalConstructor();
  }
  get length(): number {
    return this[ELEMENT][ATTRIBUTES].length;
  }
  item(index: number): Attr | null {
    return attrOf(this[ELEMENT], this[ELEMENT][ATTRIBUTES][toUnsignedLong(index)]);
  }
  getNamedItem(name: string): Attr | null {
    return attrOf(this[ELEMENT], findByName(this[ELEMENT], attributeKey(this[ELEMENT], `${name}`)));
  }
  getNamedItemNS(namespace: string | null, localName: string): Attr | null {
    return attrOf(this[ELEMENT], findByNamespace(this[ELEMENT], toNamespace(namespace), `${localName}`));
  }
  setNamedItem(attr: Attr): Attr | null {
    return setAttr(this[ELEMENT], attr);
  }
  setNamedItemNS(attr: Attr): Attr | null {
    return setAttr(this[ELEMENT], attr);
  }
  removeNamedItem(name: string): Attr {
    return take(this[ELEMENT], findByName(this[ELEMENT], attributeKey(this[ELEMENT], `${name}`)));
  }
  removeNamedItemNS(namespace: string | null, localName: string): Attr {
    return take(this[ELEMENT], findByNamespace(this[ELEMENT], toNamespace(namespace), `${localName}`));
  }
}
defineInterfaces(Attr, NamedNodeMap);
defineIterable(NamedNodeMap);

const HANDLER = legacyHandler<NamedNodeMap>({
  items: (map) => map[ELEMENT][ATTRIBUTES],
  item: (map, index) => attrOf(map[ELEMENT], map[ELEMENT][ATTRIBUTES][index]) ?? undefined,
  named: ({ [ELEMENT]: element }, name) =>
    isHtmlInHtml(element) && /[A-Z]/.test(name) ? undefined : (attrOf(element, findByName(element, name)) ?? undefined),
  names: (map) => map[ELEMENT][ATTRIBUTES].map(({ name }) => name),
});

export function createAttributeMap(element: Element): NamedNodeMap {
  const map = allocate(NamedNodeMap);
  map[ELEMENT] = element;
  return new Proxy(map, HANDLER);
}
