/** The members that read and write markup: https://html.spec.whatwg.org/#dom-parsing-and-serialization */

import { createElement } from '../../dom/create-element';
import { adjacentPlace, Element } from '../../dom/element';
import { preInsert, replace, replaceAll } from '../../dom/mutation';
import { Node } from '../../dom/node';
import { withReactions } from '../../dom/reactions';
import { ABOUT, DOCUMENT, HOST, PARENT } from '../../dom/slots';
import { childrenOf, htmlName, isElement, isShadowRoot } from '../../dom/tree';
import { fail, requireArguments, toStringOrEmpty } from '../../idl/convert';
import { loadModule } from '../../idl/lazy';
import { type BuildOptions, parseFragment } from './build';
import { containerOf } from './contents';
import type * as serializer from './serialize';
import type * as xmlSerializer from './serialize-xml';

const html = (): typeof serializer => loadModule('html/parsing/serialize.ts');
const xml = (node: Node): string =>
  loadModule<typeof xmlSerializer>('html/parsing/serialize-xml.ts').serializeXml(node, true);

function setMarkup(target: Node, markup: string, options?: BuildOptions): void {
  const context = isShadowRoot(target) ? target[HOST] : (target as Element);
  withReactions(() => replaceAll(containerOf(target), parseFragment(markup, context, options)));
}

/** The element in whose terms markup that goes into `parent` is parsed. */
function contextFor(parent: Node): Element {
  const isRoot = htmlName(parent) === 'html' && parent[DOCUMENT][ABOUT].isHtml;
  return isElement(parent) && !isRoot ? parent : createElement(parent[DOCUMENT], 'body');
}

function requireParent(parent: Node | null): Node {
  if (parent === null || parent === parent[DOCUMENT])
    fail('NoModificationAllowedError', 'the element has no parent element');
  return parent;
}

/** Of elements and shadow roots. */
export abstract class InnerMarkup extends Node {
  get innerHTML(): string {
    return this[DOCUMENT][ABOUT].isHtml
      ? html().serializeChildren(this)
      : childrenOf(containerOf(this)).map(xml).join('');
  }
  set innerHTML(markup: string) {
    setMarkup(this, toStringOrEmpty(markup));
  }
  getHTML(options: serializer.ShadowOptions = {}): string {
    return html().serializeChildren(this, options);
  }
  setHTMLUnsafe(markup: string): void {
    setMarkup(this, `${markup}`, { shadowRoots: true });
  }
}

export abstract class OuterMarkup extends Element {
  get outerHTML(): string {
    return this[DOCUMENT][ABOUT].isHtml ? html().serialize(this) : xml(this);
  }
  set outerHTML(markup: string) {
    if (this[PARENT] === null) return;
    const parent = requireParent(this[PARENT]);
    const context = isElement(parent) ? parent : contextFor(parent);
    withReactions(() => replace(this, parseFragment(toStringOrEmpty(markup), context), parent));
  }
  insertAdjacentHTML(position: string, markup: string): void {
    const place = adjacentPlace(this, position);
    const parent = requireParent(place.parent);
    withReactions(() => preInsert(parseFragment(`${markup}`, contextFor(parent)), parent, place.before));
  }
}

export function createContextualFragment(this: { startContainer: Node }, markup: string): Node {
  requireArguments(arguments.length, 1);
  const node = this.startContainer;
  const context = contextFor(isElement(node) ? node : (node.parentElement ?? node));
  return withReactions(() => parseFragment(`${markup}`, context, { scripts: true }));
}
