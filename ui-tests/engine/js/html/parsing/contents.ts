/** Where an element's markup lives: https://html.spec.whatwg.org/#template-contents */

import { createDocument, type Document, HTML_DOCUMENT } from '../../dom/document';
import type { Element } from '../../dom/element';
import { createFragment, type DocumentFragment } from '../../dom/fragment';
import type { Node } from '../../dom/node';
import { ABOUT, DOCUMENT, HOST } from '../../dom/slots';
import { htmlName } from '../../dom/tree';

const CONTENTS = Symbol('template contents');
const INERT = Symbol('inert template document');

export function inertDocument(document: Document & { [INERT]?: Document }): Document {
  if (!document[INERT]) {
    const inert: typeof document = createDocument(document[ABOUT].isHtml ? HTML_DOCUMENT : {});
    document[INERT] = inert[INERT] = inert;
  }
  return document[INERT];
}

export function templateContents(template: Element & { [CONTENTS]?: DocumentFragment }): DocumentFragment {
  if (!template[CONTENTS]) {
    template[CONTENTS] = createFragment(inertDocument(template[DOCUMENT]));
    template[CONTENTS][HOST] = template;
  }
  return template[CONTENTS];
}

export function containerOf(node: Node): Node {
  return htmlName(node) === 'template' ? templateContents(node as Element) : node;
}
