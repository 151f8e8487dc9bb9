/** https://html.spec.whatwg.org/#resolving-urls */

import { attribute, hasAttribute } from '../dom/attributes';
import { descendantCollection, type HTMLCollection } from '../dom/collections';
import { type Document, urlOf } from '../dom/document';
import type { Element } from '../dom/element';
import { DOCUMENT } from '../dom/slots';
import { htmlName } from '../dom/tree';
import { native } from '../native';

/** Goes up when a `<base>` comes, goes or changes. While it is 0, no tree needs searching. */
export const bases = { version: 0 };
const baseLists = new WeakMap<Document, HTMLCollection>();

/** The absolute URL, or undefined for text that is none. */
export function parseHref(url: string, base: string): string | undefined {
  const parts = native.parseUrl(url.toWellFormed(), base);
  return parts === undefined ? undefined : (JSON.parse(parts) as { href: string }).href;
}

export function baseUrl(document: Document): string {
  const fallback = urlOf(document);
  if (bases.version === 0) return fallback;
  const isBase = (element: Element): boolean => htmlName(element) === 'base' && hasAttribute(element, 'href');
  if (!baseLists.has(document))
    baseLists.set(
      document,
      descendantCollection(document, isBase, () => bases.version),
    );
  const base = baseLists.get(document)![0];
  return (base && parseHref(attribute(base, 'href')!, fallback)) || fallback;
}

/** The text as it is, where it is no URL. */
export function resolveUrl(element: Element, url: string): string {
  return parseHref(url, baseUrl(element[DOCUMENT])) ?? url;
}

export function percentDecode(text: string): string {
  const toBytes = (run: string): Uint8Array => Uint8Array.from(run.split('%').slice(1), (hex) => parseInt(hex, 16));
  return text.replace(/(?:%[0-9a-f]{2})+/gi, (run) => native.decodeUtf8(toBytes(run)));
}
