/** https://dom.spec.whatwg.org/#interface-domimplementation */

import { toStringOrEmpty } from '../idl/convert';
import { allocate, defineInterfaces, illegalConstructor, toInterface } from '../idl/interface';
import { createDoctype, DocumentType } from './character-data';
import { createElement } from './create-element';
import { createDocument, type Document, HTML_DOCUMENT } from './document';
import { append } from './mutation';
import { HTML, SVG, toNamespace, validateName } from './names';
import { CREATE_TEXT, DOCUMENT } from './slots';

const CONTENT_TYPES = new Map<string | null, string>([
  [HTML, 'application/xhtml+xml'],
  [SVG, 'image/svg+xml'],
]);

export class DOMImplementation {
  declare [DOCUMENT]: Document;

  constructor() {
    illegalConstructor();
  }
  createDocumentType(name: string, publicId: string, systemId: string): DocumentType {
    return createDoctype(this[DOCUMENT], validateName(`${name}`, 'doctype'), `${publicId}`, `${systemId}`);
  }
  createDocument(namespace: string | null, qualifiedName: string | null, doctype: unknown = null): Document {
    const [space, name] = [toNamespace(namespace), toStringOrEmpty(qualifiedName)];
    const type = doctype === null ? null : toInterface(doctype, DocumentType);
    const document = createDocument({ contentType: CONTENT_TYPES.get(space) ?? 'application/xml' });
    const root = name === '' ? null : document.createElementNS(space, name);
    if (type) append(document, type);
    if (root) append(document, root);
    return document;
  }
  createHTMLDocument(title: string | undefined = undefined): Document {
    const document = createDocument(HTML_DOCUMENT);
    append(document, createDoctype(document, 'html', '', ''));
    const root = append(document, createElement(document, 'html'));
    const head = append(root, createElement(document, 'head'));
    if (title !== undefined) append(append(head, createElement(document, 'title')), document[CREATE_TEXT](`${title}`));
    append(root, createElement(document, 'body'));
    return document;
  }
  hasFeature(): boolean {
    return true;
  }
}
defineInterfaces(DOMImplementation);

export function createImplementation(document: Document): DOMImplementation {
  const implementation = allocate(DOMImplementation);
  implementation[DOCUMENT] = document;
  return implementation;
}
