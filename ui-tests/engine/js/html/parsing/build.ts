/** Makes nodes from markup. The parsing itself is html5ever's and roxmltree's. */

import { appendAttribute } from '../../dom/attributes';
import { Comment, createData, createDoctype, createInstruction } from '../../dom/character-data';
import { createElement } from '../../dom/create-element';
import { current } from '../../dom/current';
import type { Document } from '../../dom/document';
import type { Element } from '../../dom/element';
import type { DocumentFragment } from '../../dom/fragment';
import { append, appendFresh } from '../../dom/mutation';
import { HTML, XMLNS } from '../../dom/names';
import type { Node } from '../../dom/node';
import {
  ABOUT,
  ATTRIBUTES,
  CREATE_FRAGMENT,
  CREATE_TEXT,
  DOCUMENT,
  LOCAL_NAME,
  NAMESPACE,
  ON_PARSED,
} from '../../dom/slots';
import { PREFIX, SCOPE, SHADOW } from '../../dom/slots';
import { elementAncestry, isElement } from '../../dom/tree';
import { fail } from '../../idl/convert';
import { native } from '../../native';
import { containerOf } from './contents';
import type { Markup, ParsedElement, ParsedNode } from './natives';

export interface BuildOptions {
  /** Whether `<template shadowrootmode>` makes a shadow root. */
  shadowRoots?: boolean;
  /** Whether scripts will run once they are inserted. */
  scripts?: boolean;
}

export function isParsedElement(parsed: ParsedNode): parsed is ParsedElement {
  return typeof parsed !== 'string' && 'name' in parsed;
}

function addAttributes(element: Element, { attributes }: ParsedElement): void {
  for (let index = 0; index < attributes.length; index++) {
    const { 0: name, 1: value, 2: namespace = null } = attributes[index];
    const colon = namespace === null ? -1 : name.indexOf(':');
    const prefix = colon < 0 ? null : name.slice(0, colon);
    appendAttribute(element, { namespace, prefix, localName: colon < 0 ? name : name.slice(colon + 1), name, value });
  }
}

/** A node without its children. A custom element is constructed `now`, or else upgraded later. */
export function createParsed(document: Document, parsed: ParsedNode, now = false): Node {
  if (typeof parsed === 'string') return document[CREATE_TEXT](parsed);
  if ('comment' in parsed) return createData(Comment, document, parsed.comment);
  if ('target' in parsed) return createInstruction(document, parsed.target, parsed.data);
  if ('doctype' in parsed) return createDoctype(document, ...parsed.doctype);
  const { name, attributes, namespace = HTML } = parsed;
  const colon = document[ABOUT].isHtml ? -1 : name.indexOf(':');
  let is = null;
  for (let index = 0; index < attributes.length; index++) if (attributes[index][0] === 'is') is = attributes[index][1];
  const prefix = colon < 0 ? null : name.slice(0, colon);
  const element = createElement(document, colon < 0 ? name : name.slice(colon + 1), namespace || null, prefix, is, now);
  addAttributes(element, parsed);
  return element;
}

/** Gives `host` the shadow root that a child declares, if it declares one and the host can have one. */
export function declaredShadow(host: Node, parsed: ParsedNode): Node | undefined {
  if (!isParsedElement(parsed) || parsed.name !== 'template' || !isElement(host) || host[SHADOW]) return undefined;
  const stated = new Map(parsed.attributes.map(([name, value]) => [name.replace('shadowroot', ''), value]));
  const flags = ['delegatesFocus', 'clonable', 'serializable'].map((flag) => [flag, stated.has(flag.toLowerCase())]);
  try {
    return host.attachShadow({ mode: stated.get('mode')?.toLowerCase(), ...Object.fromEntries(flags) });
  } catch {
    return undefined;
  }
}

export function buildInto(parent: Node, nodes: ParsedNode[], options: BuildOptions): void {
  const add = parent[SCOPE] === null && !options.shadowRoots ? appendFresh : append;
  for (let index = 0; index < nodes.length; index++) {
    const parsed = nodes[index];
    const shadow = options.shadowRoots && declaredShadow(parent, parsed);
    const node = shadow || createParsed(parent[DOCUMENT], parsed);
    if (isParsedElement(parsed)) {
      buildInto(containerOf(node), parsed.children, options);
      if (!options.scripts) (node as Element)[ON_PARSED]?.();
    }
    if (!shadow) add(parent, node);
  }
}

export function parseHtml(html: string, context: [string, string] | null, document: Document): Markup {
  return JSON.parse(native.parseHtml(html.toWellFormed(), context, document === current.document)) as Markup;
}

/** The nodes, or why the text is not well-formed. */
export function parseXml(xml: string): ParsedNode[] | string {
  return JSON.parse(native.parseXml(xml.toWellFormed())) as ParsedNode[] | string;
}

function parseXmlFragment(xml: string, context: Element): ParsedNode[] {
  const declared = new Map<string, string>();
  for (const element of elementAncestry(context).reverse()) {
    for (const { namespace, name, value } of element[ATTRIBUTES]) if (namespace === XMLNS) declared.set(name, value);
    declared.set(element[PREFIX] === null ? 'xmlns' : `xmlns:${element[PREFIX]}`, element[NAMESPACE] ?? '');
  }
  const escape = (text: string): string => text.replace(/[&<"]/g, (sign) => `&#${sign.charCodeAt(0)};`);
  const parsed = parseXml(
    `<root ${[...declared].map(([name, value]) => `${name}="${escape(value)}"`).join(' ')}>${xml}</root>`,
  );
  return typeof parsed === 'string' ? fail('SyntaxError', parsed) : (parsed[0] as ParsedElement).children;
}

/** https://html.spec.whatwg.org/#fragment-parsing-algorithm-steps */
export function parseFragment(markup: string, context: Element, options: BuildOptions = {}): DocumentFragment {
  const document = context[DOCUMENT];
  const fragment = containerOf(context)[DOCUMENT][CREATE_FRAGMENT]();
  if (markup === '') return fragment;
  const nodes = document[ABOUT].isHtml
    ? parseHtml(markup, [context[NAMESPACE] ?? '', context[LOCAL_NAME]], document).nodes
    : parseXmlFragment(markup, context);
  buildInto(fragment, nodes, options);
  return fragment;
}
