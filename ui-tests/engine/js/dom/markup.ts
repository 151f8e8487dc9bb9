/** Turns HTML text into nodes and back. The parsing itself is html5ever's. */

import { native } from '../native';
import { current } from './current';
import type { Element } from './element';
import { childrenOf, COMMENT_NODE, isElement, link, type Node } from './node';

export const HTML = 'http://www.w3.org/1999/xhtml';
export const SVG = 'http://www.w3.org/2000/svg';

type ParsedElement = { namespace: string; name: string; attributes: [string, string][]; children: ParsedNode[] };
type ParsedNode = string | { comment: string } | ParsedElement;

const VOID = new Set('area base br col embed hr img input link meta source track wbr'.split(' '));
const ESCAPES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;', '\u00a0': '&nbsp;' };

function create(parsed: ParsedNode): Node {
  const { document } = current;
  if (typeof parsed === 'string') return document.createTextNode(parsed);
  if ('comment' in parsed) return document.createComment(parsed.comment);
  const element = document.createElementNS(parsed.namespace, parsed.name);
  for (const [name, value] of parsed.attributes) element.setAttribute(name, value);
  for (const child of parsed.children) link(element._container, create(child), null);
  element._parsed?.();
  return element;
}

/** Parses the children of an element like `context`, or a whole document when there is none. */
export function parseMarkup(html: string, context: Element | null): Node {
  const json = native.parseHtml(html.toWellFormed(), context?.localName ?? null, context?.namespaceURI ?? HTML);
  const fragment = current.document.createDocumentFragment();
  for (const parsed of JSON.parse(json) as ParsedNode[]) link(fragment, create(parsed), null);
  return fragment;
}

function escape(text: string, special: RegExp): string {
  return text.replace(special, (character) => ESCAPES[character]);
}

export function serializeChildren(element: Element): string {
  return childrenOf(element._container).map(serialize).join('');
}

export function serialize(node: Node): string {
  if (node.nodeType === COMMENT_NODE) return `<!--${node.textContent}-->`;
  if (!isElement(node)) {
    const raw = ['script', 'style'].includes(node.parentElement?.localName ?? '');
    return raw ? node.textContent : escape(node.textContent, /[&<>\u00a0]/g);
  }
  const attributes = node.attributes.map(({ name, value }) => ` ${name}="${escape(value, /[&"<>\u00a0]/g)}"`).join('');
  const open = `<${node.localName}${attributes}>`;
  return VOID.has(node.localName) ? open : `${open}${serializeChildren(node)}</${node.localName}>`;
}
