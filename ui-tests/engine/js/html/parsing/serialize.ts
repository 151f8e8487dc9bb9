/** https://html.spec.whatwg.org/#serialising-html-fragments */

import { hasAttribute } from '../../dom/attributes';
import type { DocumentType } from '../../dom/character-data';
import { current } from '../../dom/current';
import type { Element } from '../../dom/element';
import { HTML, MATHML, qualify, SVG, XLINK, XML, XMLNS } from '../../dom/names';
import type { Node } from '../../dom/node';
import {
  ATTRIBUTES,
  CUSTOM,
  DATA,
  DOCUMENT,
  FIRST,
  LOCAL_NAME,
  NAMESPACE,
  NEXT,
  PARENT,
  PREFIX,
  SHADOW,
} from '../../dom/slots';
import { SHADOW_INIT, TYPE } from '../../dom/slots';
import { COMMENT_NODE, DOCUMENT_TYPE_NODE, htmlName, isElement, isText } from '../../dom/tree';
import { words } from '../../idl/interface';
import { containerOf } from './contents';

export interface ShadowOptions {
  serializableShadowRoots?: boolean;
  shadowRoots?: Node[];
}

export const VOID = new Set(
  words('area base basefont bgsound br col embed frame hr img input keygen link meta param source track wbr'),
);
const RAW = new Set(words('style script xmp iframe noembed noframes plaintext'));
const ESCAPES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;', '\u00a0': '&nbsp;' };
const PREFIXES: Record<string, string> = { [XML]: 'xml', [XMLNS]: 'xmlns', [XLINK]: 'xlink' };

const escaped = (character: string): string => ESCAPES[character];
const quoted = (name: string, value: string): string => ` ${name}="${value.replace(/[&"<>\u00a0]/g, escaped)}"`;

function startTag(element: Element, name: string): string {
  const is = element[CUSTOM]?.is;
  let tag = is && !hasAttribute(element, 'is') ? `<${name}${quoted('is', is)}` : `<${name}`;
  for (const each of element[ATTRIBUTES]) {
    const prefix = each.namespace !== null && each.name !== 'xmlns' && PREFIXES[each.namespace];
    tag += quoted(prefix ? `${prefix}:${each.localName}` : each.name, each.value);
  }
  return `${tag}>`;
}

function declaredShadow(element: Element, options: ShadowOptions): string {
  const shadow = element[SHADOW];
  const init = shadow?.[SHADOW_INIT];
  if (!init || !((options.serializableShadowRoots && init.serializable) || options.shadowRoots?.includes(shadow)))
    return '';
  const flags = (['delegatesFocus', 'serializable', 'clonable'] as const).filter((flag) => init[flag]);
  const attributes = flags.map((flag) => quoted(`shadowroot${flag.toLowerCase()}`, '')).join('');
  return `<template${quoted('shadowrootmode', init.mode)}${attributes}>${serializeChildren(shadow, options)}</template>`;
}

export function serializeChildren(parent: Node, options?: ShadowOptions): string {
  if (VOID.has(htmlName(parent))) return '';
  let markup = options ? declaredShadow(parent as Element, options) : '';
  for (let child = containerOf(parent)[FIRST]; child !== null; child = child[NEXT]) markup += serialize(child, options);
  return markup;
}

export function serialize(node: Node, options?: ShadowOptions): string {
  if (isElement(node)) {
    const isKnown = node[NAMESPACE] === HTML || node[NAMESPACE] === SVG || node[NAMESPACE] === MATHML;
    const name = qualify(isKnown ? null : node[PREFIX], node[LOCAL_NAME]);
    const start = startTag(node, name);
    return VOID.has(htmlName(node)) ? start : `${start}${serializeChildren(node, options)}</${name}>`;
  }
  if (isText(node)) {
    const parent = htmlName(node[PARENT]);
    const isRaw = RAW.has(parent) || (parent === 'noscript' && node[DOCUMENT] === current.document);
    return isRaw ? node[DATA] : node[DATA].replace(/[&<>\u00a0]/g, escaped);
  }
  if (node[TYPE] === COMMENT_NODE) return `<!--${node.nodeValue}-->`;
  return node[TYPE] === DOCUMENT_TYPE_NODE
    ? `<!DOCTYPE ${(node as DocumentType).name}>`
    : `<?${node.nodeName} ${node.nodeValue}>`;
}
