/** https://dom.spec.whatwg.org/#interface-documentfragment */

import { allocate, defineInterfaces, defineSlots, include, INTERNAL } from '../idl/interface';
import { markUnscopable } from './child-node';
import type { Document } from './document';
import type { Element } from './element';
import { elementById } from './indexes';
import { initNode, Node } from './node';
import { ParentNode } from './parent-node';
import { COPY, HOST, TYPE } from './slots';
import { DOCUMENT_FRAGMENT_NODE } from './tree';

export interface DocumentFragment extends ParentNode {}
export class DocumentFragment extends Node {
  declare [HOST]?: Element;

  constructor() {
    super(INTERNAL);
  }
  getElementById(id: string): Element | null {
    return elementById(this, `${id}`);
  }
  override [COPY](document: Document): Node {
    return createFragment(document);
  }
}
defineInterfaces(DocumentFragment);
defineSlots(DocumentFragment, { [TYPE]: DOCUMENT_FRAGMENT_NODE });
include(ParentNode, DocumentFragment);
markUnscopable('prepend append replaceChildren', DocumentFragment);

export function createFragment(document: Document): DocumentFragment {
  return initNode(allocate(DocumentFragment), document);
}
