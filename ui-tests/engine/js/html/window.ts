/** `Window`, and the elements that it and the document have by name: https://html.spec.whatwg.org/#window */

import { type Attribute, attribute } from '../dom/attributes';
import { descendantCollection } from '../dom/collections';
import { current } from '../dom/current';
import type { Element } from '../dom/element';
import { EventTarget } from '../dom/event-target';
import type { Node } from '../dom/node';
import { IDS } from '../dom/slots';
import { htmlName, versions } from '../dom/tree';
import { defineInterface, illegalConstructor } from '../idl/interface';
import { native } from '../native';

export class Window extends EventTarget {
  constructor() {
    super();
    illegalConstructor();
  }
}
defineInterface(Window);

/**
 * A proxy here would turn every `ReferenceError` into `undefined`, so the names are kept as real properties. Every
 * global that does not exist is looked for here, which is how missing APIs are noticed.
 */
const namedProperties: Record<string, unknown> = Object.setPrototypeOf(native.newWatcher(), EventTarget.prototype);
Object.defineProperty(namedProperties, Symbol.toStringTag, { value: 'WindowProperties', configurable: true });
Object.setPrototypeOf(Window.prototype, namedProperties);

const BY_NAME = ['form', 'img', 'embed', 'object', 'iframe'];

/** Defines a property for the elements that pass a test: nothing, the one, or a collection. */
function defineNamed(holder: object, name: string, test: (element: Element) => boolean): void {
  const all = descendantCollection(current.document, test, () => versions.references);
  Object.defineProperty(holder, name, {
    get: () => (all[1] ? all : all[0]),
    set(this: object, value: unknown): void {
      Object.defineProperty(this, name, { value, writable: true, enumerable: true, configurable: true });
    },
    configurable: true,
  });
}

export function updateNamedId(scope: Node, id: string): void {
  if (scope !== current.document || id in EventTarget.prototype) return;
  const known = scope[IDS]!.get(id);
  if (known === undefined) delete namedProperties[id];
  else if (known instanceof Set) defineNamed(namedProperties, id, (element) => attribute(element, 'id') === id);
  else Object.defineProperty(namedProperties, id, { value: known, writable: true, configurable: true });
}

/** `document.login`, for `<form name="login">`. Unlike in a browser, it hides no member of the document. */
export function updateNamedElement(element: Element, { name }: Attribute, _old: unknown, value: string | null): void {
  if (name !== 'name' || !value || !BY_NAME.includes(htmlName(element))) return;
  const test = (each: Element): boolean => BY_NAME.includes(htmlName(each)) && attribute(each, 'name') === value;
  for (const holder of [current.document, namedProperties]) if (!(value in holder)) defineNamed(holder, value, test);
}
