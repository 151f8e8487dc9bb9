/** https://html.spec.whatwg.org/#contenteditable */

import { attribute } from '../dom/attributes';
import type { Element } from '../dom/element';
import type { Node } from '../dom/node';
import { PARENT } from '../dom/slots';
import { htmlName } from '../dom/tree';
import { keywordOf } from '../idl/reflect';

export function editableState(element: Element): string {
  const stated = attribute(element, 'contenteditable');
  return stated === '' ? 'true' : keywordOf(stated, { values: 'true false plaintext-only', missing: 'inherit' })!;
}

/** The outermost element of the editable content that a node is in. */
export function editingHost(start: Node): Element | null {
  let host = null;
  for (let node: Node | null = start; node !== null; node = node[PARENT]) {
    const state = htmlName(node) === '' ? 'inherit' : editableState(node as Element);
    if (state === 'false') break;
    if (state !== 'inherit') host = node as Element;
  }
  return host;
}

export function isEditable(node: Node): boolean {
  return editingHost(node) !== null;
}

export function isEditingHost(element: Element): boolean {
  return attribute(element, 'contenteditable') !== null && editingHost(element) === element;
}
