/** https://html.spec.whatwg.org/#the-domparser-interface */

import { current } from '../../dom/current';
import { createDocument, type Document, HTML_DOCUMENT } from '../../dom/document';
import type { Node } from '../../dom/node';
import { ABOUT } from '../../dom/slots';
import { toNode } from '../../dom/tree';
import { toEnum } from '../../idl/convert';
import { defineInterfaces } from '../../idl/interface';
import { buildInto, parseHtml, parseXml } from './build';
import { serializeXml } from './serialize-xml';

const TYPES = ['text/html', 'text/xml', 'application/xml', 'application/xhtml+xml', 'image/svg+xml'];
const ERROR_NAMESPACE = 'http://www.mozilla.org/newlayout/xml/parsererror.xml';

function parseHtmlDocument(html: string, url: string, shadowRoots: boolean): Document {
  const document = createDocument({ ...HTML_DOCUMENT, url });
  const { quirks, nodes } = parseHtml(html, null, document);
  document[ABOUT].quirks = quirks;
  buildInto(document, nodes, { shadowRoots });
  return document;
}

export function parseHTMLUnsafe(html: string): Document {
  return parseHtmlDocument(`${html}`, 'about:blank', true);
}

export class DOMParser {
  parseFromString(text: string, type: string): Document {
    const [markup, contentType] = [`${text}`, toEnum(type, TYPES)];
    if (contentType === 'text/html') return parseHtmlDocument(markup, current.href, false);
    const document = createDocument({ contentType, url: current.href });
    const parsed = parseXml(markup);
    const failure = { namespace: ERROR_NAMESPACE, name: 'parsererror', attributes: [], children: [`${parsed}`] };
    buildInto(document, typeof parsed === 'string' ? [failure] : parsed, {});
    return document;
  }
}

export class XMLSerializer {
  serializeToString(root: Node): string {
    return serializeXml(toNode(root), false);
  }
}
defineInterfaces(DOMParser, XMLSerializer);
