/** https://dom.spec.whatwg.org/#interface-node */

import { fail, toDictionary, toNullableString } from '../idl/convert';
import { checkCalls, defineInterface, defineSlots, enumerate, requireInternal } from '../idl/interface';
import { loadModule } from '../idl/lazy';
import type { Attr } from './attr';
import type { DocumentType, ProcessingInstruction } from './character-data';
import { clone } from './clone';
import { childNodeList, type NodeList } from './collections';
import type * as comparison from './comparison';
import { current } from './current';
import type { Document } from './document';
import type { Element } from './element';
import { EVENT_PARENT, EventTarget } from './event-target';
import { assignedSlot } from './flat-tree';
import type { IdIndex } from './indexes';
import { detach, preInsert, replace, replaceAllWithText } from './mutation';
import type { Registration } from './mutation-observer';
import { toNamespace } from './names';
import { runReactions } from './reactions';
import { CHILD_COUNT, CHILDREN_VERSION, COPY, DATA, DOCUMENT, ELEMENT_COUNT, FIRST, IDS, LAST, NEXT } from './slots';
import { OBSERVERS, ON_CHILDREN, ON_CLONE, ON_INSERT, ON_REMOVE, PARENT, PREVIOUS, SCOPE, TYPE } from './slots';
import { language } from './steps';
import { normalize, setData } from './text';
import { ATTRIBUTE_NODE, contains, descendantText, DOCUMENT_FRAGMENT_NODE, DOCUMENT_NODE } from './tree';
import { DOCUMENT_TYPE_NODE, ELEMENT_NODE, isCharacterData, isShadowRoot, parentElementOf } from './tree';
import { PROCESSING_INSTRUCTION_NODE, rootOf, shadowIncludingRoot, toNode } from './tree';

const CHILD_NODES = Symbol('childNodes');
const NAMES: Record<number, string> = {
  3: '#text',
  4: '#cdata-section',
  8: '#comment',
  9: '#document',
  11: '#document-fragment',
};

const compare = (): typeof comparison => loadModule('dom/comparison.ts');
const toNullableNode = (value: unknown): Node | null => (value === null || value === undefined ? null : toNode(value));

/** Gives a node the slots that are read most, as its own: finding them on a prototype takes longer. */
export function initNode<T extends Node>(node: T, document: Document, type = node[TYPE]): T {
  node[TYPE] = type;
  node[DOCUMENT] = document;
  node[PARENT] = node[FIRST] = node[LAST] = node[PREVIOUS] = node[NEXT] = node[SCOPE] = null;
  return node;
}

export abstract class Node extends EventTarget {
  declare [TYPE]: number;
  /** A document's is itself. */
  declare [DOCUMENT]: Document;
  declare [PARENT]: Node | null;
  declare [FIRST]: Node | null;
  declare [LAST]: Node | null;
  declare [PREVIOUS]: Node | null;
  declare [NEXT]: Node | null;
  declare [SCOPE]: Node | null;
  declare [CHILD_COUNT]: number;
  declare [ELEMENT_COUNT]: number;
  declare [CHILDREN_VERSION]: number;
  declare [OBSERVERS]?: Registration[];
  declare [IDS]?: IdIndex;
  declare [CHILD_NODES]?: NodeList;

  abstract [COPY](document: Document): Node;
  [ON_INSERT]?(parent: Node): void;
  [ON_REMOVE]?(parent: Node): void;
  [ON_CHILDREN]?(): void;
  [ON_CLONE]?(copy: Node, deep: boolean): void;

  constructor(key?: unknown) {
    requireInternal(key);
    super();
    initNode(this, current.document);
  }

  get nodeType(): number {
    return this[TYPE];
  }
  get nodeName(): string {
    const type = this[TYPE];
    if (type === ELEMENT_NODE) return (this as Node as Element).tagName;
    if (type === PROCESSING_INSTRUCTION_NODE) return (this as Node as ProcessingInstruction).target;
    return type === ATTRIBUTE_NODE || type === DOCUMENT_TYPE_NODE ? (this as Node as DocumentType).name : NAMES[type];
  }
  get baseURI(): string {
    return language.baseUrl(this[DOCUMENT]);
  }
  get isConnected(): boolean {
    return this[SCOPE] !== null;
  }
  get ownerDocument(): Document | null {
    return this[TYPE] === DOCUMENT_NODE ? null : this[DOCUMENT];
  }
  getRootNode(options: { composed?: boolean } = {}): Node {
    return toDictionary(options).composed ? shadowIncludingRoot(this) : rootOf(this);
  }
  get parentNode(): Node | null {
    return this[PARENT];
  }
  get parentElement(): Element | null {
    return parentElementOf(this);
  }
  hasChildNodes(): boolean {
    return this[FIRST] !== null;
  }
  get childNodes(): NodeList {
    return (this[CHILD_NODES] ??= childNodeList(this));
  }
  get firstChild(): Node | null {
    return this[FIRST];
  }
  get lastChild(): Node | null {
    return this[LAST];
  }
  get previousSibling(): Node | null {
    return this[PREVIOUS];
  }
  get nextSibling(): Node | null {
    return this[NEXT];
  }

  get nodeValue(): string | null {
    return valueOf(this);
  }
  set nodeValue(value: string | null) {
    setValue(this, toNullableString(value) ?? '');
  }
  /** Null for a document and a doctype, which the host never asks. */
  get textContent(): string {
    const type = this[TYPE];
    return type === ELEMENT_NODE || type === DOCUMENT_FRAGMENT_NODE ? descendantText(this) : valueOf(this)!;
  }
  set textContent(value: string | null) {
    const type = this[TYPE];
    const text = value === null || value === undefined ? '' : `${value}`;
    if (type === ELEMENT_NODE || type === DOCUMENT_FRAGMENT_NODE) replaceAllWithText(this, text);
    else setValue(this, text);
  }
  normalize(): void {
    normalize(this);
  }

  cloneNode(deep = false): this {
    if (isShadowRoot(this)) fail('NotSupportedError', 'a shadow root cannot be cloned');
    const copy = clone(this, this[DOCUMENT], Boolean(deep));
    runReactions();
    return copy;
  }
  isEqualNode(other: Node | null): boolean {
    return toNullableNode(other) !== null && compare().areEqual(this, other!);
  }
  isSameNode(other: Node | null): boolean {
    return this === toNullableNode(other);
  }
  compareDocumentPosition(other: Node): number {
    return compare().documentPosition(this, toNode(other));
  }
  contains(other: Node | null): boolean {
    return contains(this, toNullableNode(other));
  }
  lookupPrefix(namespace: string | null): string | null {
    return compare().locatePrefix(this, toNamespace(namespace));
  }
  lookupNamespaceURI(prefix: string | null): string | null {
    return compare().locateNamespace(this, toNamespace(prefix));
  }
  isDefaultNamespace(namespace: string | null): boolean {
    return compare().locateNamespace(this, null) === toNamespace(namespace);
  }

  insertBefore<T extends Node>(node: T, child: Node | null): T {
    return preInsert(toNode(node) as T, this, toNullableNode(child));
  }
  appendChild<T extends Node>(node: T): T {
    return preInsert(toNode(node) as T, this, null);
  }
  replaceChild<T extends Node>(node: Node, child: T): T {
    replace(toNode(child), toNode(node), this);
    return child;
  }
  removeChild<T extends Node>(child: T): T {
    if (toNode(child)[PARENT] !== this) fail('NotFoundError', 'the node is not a child of this node');
    detach(child);
    return child;
  }

  override [EVENT_PARENT](): EventTarget | null {
    return assignedSlot(this) ?? this[PARENT];
  }
}

function valueOf(node: Node): string | null {
  if (isCharacterData(node)) return node[DATA];
  return node[TYPE] === ATTRIBUTE_NODE ? (node as Attr).value : null;
}

function setValue(node: Node, value: string): void {
  if (isCharacterData(node)) setData(node, value);
  else if (node[TYPE] === ATTRIBUTE_NODE) (node as Attr).value = value;
}

checkCalls(Node, 'appendChild removeChild');
defineSlots(Node, { [CHILD_COUNT]: 0, [ELEMENT_COUNT]: 0, [CHILDREN_VERSION]: 0 });
defineInterface(Node, {
  ...enumerate(
    1,
    `ELEMENT_NODE ATTRIBUTE_NODE TEXT_NODE CDATA_SECTION_NODE ENTITY_REFERENCE_NODE ENTITY_NODE
    PROCESSING_INSTRUCTION_NODE COMMENT_NODE DOCUMENT_NODE DOCUMENT_TYPE_NODE DOCUMENT_FRAGMENT_NODE NOTATION_NODE`,
  ),
  DOCUMENT_POSITION_DISCONNECTED: 1,
  DOCUMENT_POSITION_PRECEDING: 2,
  DOCUMENT_POSITION_FOLLOWING: 4,
  DOCUMENT_POSITION_CONTAINS: 8,
  DOCUMENT_POSITION_CONTAINED_BY: 16,
  DOCUMENT_POSITION_IMPLEMENTATION_SPECIFIC: 32,
});
