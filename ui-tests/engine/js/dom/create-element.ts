/** https://dom.spec.whatwg.org/#concept-create-element */

import { NO_ATTRIBUTES } from './attributes';
import type { Document } from './document';
import type { Element } from './element';
import { HTML, isCustomName } from './names';
import { customization, enqueueReaction, outsideReactions } from './reactions';
import { ATTRIBUTES, CUSTOM, DOCUMENT, FIRST, LAST, LOCAL_NAME, NAMESPACE, NEXT, ON_CREATE, PARENT } from './slots';
import { CHILD_COUNT, CHILDREN_VERSION, ELEMENT_COUNT, PREFIX, PREVIOUS, SCOPE, SHADOW, TYPE } from './slots';
import { language } from './steps';
import { ELEMENT_NODE } from './tree';
import { reportError } from '../loop/callbacks';

export function allocateElement(
  prototype: Element,
  document: Document,
  localName: string,
  namespace: string | null,
  prefix: string | null,
): Element {
  // A literal defines its properties, where an assignment would first search every prototype for a setter.
  const element = {
    __proto__: prototype,
    [TYPE]: ELEMENT_NODE,
    [DOCUMENT]: document,
    [PARENT]: null,
    [FIRST]: null,
    [LAST]: null,
    [PREVIOUS]: null,
    [NEXT]: null,
    [SCOPE]: null,
    [CHILD_COUNT]: 0,
    [ELEMENT_COUNT]: 0,
    [CHILDREN_VERSION]: 0,
    [NAMESPACE]: namespace,
    [PREFIX]: prefix,
    [LOCAL_NAME]: localName,
    [ATTRIBUTES]: NO_ATTRIBUTES,
    [SHADOW]: null,
    [CUSTOM]: undefined,
  } as unknown as Element;
  return element[ON_CREATE]?.() ?? element;
}

/** Unless it is to be made `now`, a custom element is upgraded with the next reactions. */
export function createElement(
  document: Document,
  localName: string,
  namespace: string | null = HTML,
  prefix: string | null = null,
  is: string | null = null,
  now = false,
): Element {
  const mayBeCustom = namespace === HTML && (is !== null || (localName.includes('-') && isCustomName(localName)));
  const definition = mayBeCustom ? customization.lookUp(document, localName, is) : undefined;
  if (definition !== undefined && now && definition.name === localName) {
    return outsideReactions(() => customization.construct(document, definition, prefix));
  }
  const element = allocateElement(
    language.interfaceFor(namespace, localName).prototype,
    document,
    localName,
    namespace,
    prefix,
  );
  if (mayBeCustom) element[CUSTOM] = { state: 'undefined', is, reactions: [] };
  if (definition === undefined) return element;
  if (!now) {
    enqueueReaction(element, () => customization.upgrade(element, definition));
    return element;
  }
  try {
    outsideReactions(() => customization.upgrade(element, definition));
  } catch (error) {
    reportError(error);
  }
  return element;
}
