/** https://dom.spec.whatwg.org/#interface-document. HTML adds most of its members. */

import { fail, isObject } from '../idl/convert';
import {
  allocate,
  checkCalls,
  defineInterface,
  defineSlots,
  illegalConstructor,
  include,
  INTERNAL,
} from '../idl/interface';
import { loadModule } from '../idl/lazy';
import { asciiLowercase } from '../idl/strings';
import type * as attrs from './attr';
import { makeAttribute } from './attributes';
import { CDATASection, Comment, createData, createInstruction, type DocumentType, Text } from './character-data';
import { markUnscopable } from './child-node';
import { clone } from './clone';
import { createElement } from './create-element';
import { current } from './current';
import type { Element } from './element';
import { EVENT_PARENT, type Event, type EventTarget } from './event-target';
import { createLegacyEvent } from './events';
import { createFragment, type DocumentFragment } from './fragment';
import type * as implementations from './implementation';
import { elementById } from './indexes';
import { adopt } from './mutation';
import { HTML, isXmlName, validateAndExtract, validateName } from './names';
import { initNode, Node } from './node';
import { ElementLists, ParentNode } from './parent-node';
import type * as ranges from './range';
import { runReactions } from './reactions';
import { ABOUT, COPY, CREATE_FRAGMENT, CREATE_TEXT, DOCUMENT, FIRST, HOST, NEXT, SCOPE, TYPE } from './slots';
import type * as traversal from './traversal';
import { childrenOf, DOCUMENT_NODE, DOCUMENT_TYPE_NODE, elementFrom, isShadowRoot, toNode } from './tree';

export interface About {
  isHtml: boolean;
  contentType: string;
  url: string;
  quirks: boolean;
}

const IMPLEMENTATION = Symbol('implementation');
const XML_DOCUMENT: About = { isHtml: false, contentType: 'application/xml', url: 'about:blank', quirks: false };
export const HTML_DOCUMENT: About = { ...XML_DOCUMENT, isHtml: true, contentType: 'text/html' };
/** Names that have passed `validateName`, each with its lower case. */
const elementNames = new Map<string, string>();

function isValue(options: unknown): string | null {
  const is = isObject(options) ? (options as { is?: unknown }).is : undefined;
  return is === undefined ? null : `${is}`;
}

function initDocument<T extends Document>(document: T, about: Partial<About>): T {
  initNode(document, document);
  document[SCOPE] = document;
  document[ABOUT] = { ...XML_DOCUMENT, ...about };
  return document;
}

export function urlOf(document: Document): string {
  return document === current.document ? current.href : document[ABOUT].url;
}

export interface Document extends ParentNode, ElementLists {}
export class Document extends Node {
  declare [ABOUT]: About;
  declare [IMPLEMENTATION]?: implementations.DOMImplementation;

  constructor() {
    super(INTERNAL);
    initDocument(this, {});
  }

  get implementation(): implementations.DOMImplementation {
    this[IMPLEMENTATION] ??= loadModule<typeof implementations>('dom/implementation.ts').createImplementation(this);
    return this[IMPLEMENTATION];
  }
  get URL(): string {
    return urlOf(this);
  }
  get documentURI(): string {
    return urlOf(this);
  }
  get compatMode(): string {
    return this[ABOUT].quirks ? 'BackCompat' : 'CSS1Compat';
  }
  get characterSet(): string {
    return 'UTF-8';
  }
  get charset(): string {
    return this.characterSet;
  }
  get inputEncoding(): string {
    return this.characterSet;
  }
  get contentType(): string {
    return this[ABOUT].contentType;
  }
  get doctype(): DocumentType | null {
    return (childrenOf(this).find((child) => child[TYPE] === DOCUMENT_TYPE_NODE) as DocumentType | undefined) ?? null;
  }
  /** Null only in a document that the app has made or emptied. */
  get documentElement(): Element {
    return elementFrom(this[FIRST], NEXT)!;
  }
  getElementById(id: string): Element | null {
    return elementById(this, `${id}`);
  }

  createElement(localName: string, options: unknown = undefined): Element {
    const name = `${localName}`;
    const about = this[ABOUT];
    let lowered = elementNames.get(name);
    if (lowered === undefined) elementNames.set(name, (lowered = asciiLowercase(validateName(name, 'element'))));
    const namespace = about.isHtml || about.contentType === 'application/xhtml+xml' ? HTML : null;
    const is = options === undefined ? null : isValue(options);
    const element = createElement(this, about.isHtml ? lowered : name, namespace, null, is, true);
    runReactions();
    return element;
  }
  createElementNS(space: string | null, qualifiedName: string, options: unknown = undefined): Element {
    const { namespace, prefix, localName } = validateAndExtract(space, `${qualifiedName}`, 'element');
    const element = createElement(this, localName, namespace, prefix, isValue(options), true);
    runReactions();
    return element;
  }
  createDocumentFragment(): DocumentFragment {
    return createFragment(this);
  }
  createTextNode(data: string): Text {
    return createData(Text, this, `${data}`);
  }
  createCDATASection(data: string): CDATASection {
    if (this[ABOUT].isHtml) fail('NotSupportedError', 'an HTML document has no CDATA sections');
    if (`${data}`.includes(']]>')) fail('InvalidCharacterError', 'a CDATA section cannot contain "]]>"');
    return createData(CDATASection, this, `${data}`);
  }
  createComment(data: string): Comment {
    return createData(Comment, this, `${data}`);
  }
  createProcessingInstruction(target: string, data: string): Node {
    if (!isXmlName(`${target}`)) fail('InvalidCharacterError', `"${target}" is not a valid name`);
    if (`${data}`.includes('?>')) fail('InvalidCharacterError', 'a processing instruction cannot contain "?>"');
    return createInstruction(this, `${target}`, `${data}`);
  }
  createAttribute(localName: string): attrs.Attr {
    const name = validateName(`${localName}`, 'attribute');
    const record = makeAttribute(null, null, this[ABOUT].isHtml ? asciiLowercase(name) : name, '');
    return loadModule<typeof attrs>('dom/attr.ts').createAttr(this, record, null);
  }
  createAttributeNS(space: string | null, qualifiedName: string): attrs.Attr {
    const { namespace, prefix, localName } = validateAndExtract(space, `${qualifiedName}`, 'attribute');
    return loadModule<typeof attrs>('dom/attr.ts').createAttr(
      this,
      makeAttribute(namespace, prefix, localName, ''),
      null,
    );
  }
  createEvent(kind: string): Event {
    return createLegacyEvent(`${kind}`);
  }
  createRange(): ranges.Range {
    const origin = { node: this, offset: 0 };
    return loadModule<typeof ranges>('dom/range.ts').rangeBetween(origin, origin);
  }
  createNodeIterator(root: Node, whatToShow = -1, filter: unknown = null): traversal.NodeIterator {
    return loadModule<typeof traversal>('dom/traversal.ts').createNodeIterator(toNode(root), whatToShow, filter);
  }
  createTreeWalker(root: Node, whatToShow = -1, filter: unknown = null): traversal.TreeWalker {
    return loadModule<typeof traversal>('dom/traversal.ts').createTreeWalker(toNode(root), whatToShow, filter);
  }

  importNode<T extends Node>(node: T, options: boolean | { selfOnly?: boolean } = false): T {
    if (toNode(node)[TYPE] === DOCUMENT_NODE || isShadowRoot(node))
      fail('NotSupportedError', 'this node cannot be imported');
    const copy = clone(node, this, isObject(options) ? !options.selfOnly : Boolean(options));
    runReactions();
    return copy;
  }
  adoptNode<T extends Node>(node: T): T {
    if (toNode(node)[TYPE] === DOCUMENT_NODE) fail('NotSupportedError', 'a document cannot be adopted');
    if (isShadowRoot(node)) fail('HierarchyRequestError', 'a shadow root cannot be adopted');
    if (HOST in node) return node;
    (node as Node as Partial<attrs.Attr>).ownerElement?.removeAttributeNode(node as Node as attrs.Attr);
    adopt(node, this);
    runReactions();
    return node;
  }

  [CREATE_TEXT](data: string): Text {
    return createData(Text, this[DOCUMENT], data);
  }
  [CREATE_FRAGMENT](): DocumentFragment {
    return createFragment(this);
  }
  override [COPY](): Node {
    return initDocument(Object.create(Object.getPrototypeOf(this)), { ...this[ABOUT], url: urlOf(this) });
  }
  /** An element's `load` stops here, so that the window's listeners hear only the page's own. */
  override [EVENT_PARENT](event?: Event): EventTarget | null {
    return this === current.document && event?.type !== 'load' ? current.window : null;
  }
}

export class XMLDocument extends Document {
  constructor() {
    super();
    illegalConstructor();
  }
}

export class HTMLDocument extends Document {
  constructor() {
    super();
    illegalConstructor();
  }
}

checkCalls(Document, 'createElement createTextNode');
for (const type of [Document, XMLDocument, HTMLDocument]) defineInterface(type);
defineSlots(Document, { [TYPE]: DOCUMENT_NODE });
include(ParentNode, Document);
include(ElementLists, Document);
markUnscopable('prepend append replaceChildren', Document);

export function createDocument(about: Partial<About>): Document {
  return initDocument(allocate(about.isHtml ? HTMLDocument : XMLDocument), about);
}
