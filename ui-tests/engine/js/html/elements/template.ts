/** https://html.spec.whatwg.org/#the-template-element, and `<slot>`. */

import { reflect } from '../../dom/attributes';
import { clone } from '../../dom/clone';
import type { Element } from '../../dom/element';
import { assignedNodes, flatChildren, slotNameOf } from '../../dom/flat-tree';
import type { DocumentFragment } from '../../dom/fragment';
import { adopt, appendFresh } from '../../dom/mutation';
import type { Node } from '../../dom/node';
import type * as slotChanges from '../../dom/slot-changes';
import { DOCUMENT, FIRST, NEXT, ON_ADOPT, ON_CLONE } from '../../dom/slots';
import { htmlName, isElement, isShadowRoot, rootOf, toNode } from '../../dom/tree';
import { defineInterfaces } from '../../idl/interface';
import { loadModule } from '../../idl/lazy';
import { HTMLElement } from '../element';
import { inertDocument, templateContents } from '../parsing/contents';

export class HTMLTemplateElement extends HTMLElement {
  get content(): DocumentFragment {
    return templateContents(this);
  }
  override [ON_CLONE](copy: Node, deep: boolean): void {
    if (!deep) return;
    const contents = templateContents(copy as Element);
    for (let child = templateContents(this)[FIRST]; child !== null; child = child[NEXT]) {
      appendFresh(contents, clone(child, contents[DOCUMENT], true));
    }
  }
  override [ON_ADOPT](): void {
    adopt(templateContents(this), inertDocument(this[DOCUMENT]));
  }
}

const isWorkingSlot = (node: Node): boolean => htmlName(node) === 'slot' && isShadowRoot(rootOf(node));

/** https://dom.spec.whatwg.org/#find-flattened-slotables */
function flattened(slot: Node): Node[] {
  const nodes = isWorkingSlot(slot) ? flatChildren(slot).filter((node) => slotNameOf(node) !== undefined) : [];
  return nodes.flatMap((node) => (isWorkingSlot(node) ? flattened(node) : [node]));
}

export class HTMLSlotElement extends HTMLElement {
  assignedNodes(options: { flatten?: boolean } | null = null): Node[] {
    return options?.flatten ? flattened(this) : assignedNodes(this);
  }
  assignedElements(options: { flatten?: boolean } | null = null): Element[] {
    return (options?.flatten ? flattened(this) : assignedNodes(this)).filter(isElement);
  }
  assign(...nodes: Node[]): void {
    if (nodes.some((node) => slotNameOf(toNode(node)) === undefined))
      throw new TypeError('a slot takes elements and text');
    loadModule<typeof slotChanges>('dom/slot-changes.ts').assignManually(this, nodes);
  }
}

defineInterfaces(HTMLTemplateElement, HTMLSlotElement);
reflect(
  HTMLTemplateElement,
  { booleans: 'shadowRootDelegatesFocus shadowRootClonable shadowRootSerializable' },
  { shadowRootMode: { values: 'open closed' } },
);
reflect(HTMLSlotElement, { strings: 'name' });
