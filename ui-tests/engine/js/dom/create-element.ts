/** https://dom.spec.whatwg.org/#concept-create-element */

import { NO_ATTRIBUTES } from './attributes';
import type { Document } from './document';
import type { Element } from './element';
import { HTML, isCustomName } from './names';
import { customization, enqueueReaction, outsideReactions } from './reactions';
import { ATTRIBUTES, CUSTOM, DOCUMENT, FIRST, LAST, LOCAL_NAME, NAMESPACE, NEXT, ON_CREATE, PARENT } from './slots';
import { PREFIX, PREVIOUS, SCOPE, SHADOW, TYPE } from './slots';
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
  const element = Object.create(prototype) as Element;
  element[TYPE] = ELEMENT_NODE;
  element[DOCUMENT] = document;
  element[PARENT] = element[FIRST] = element[LAST] = element[PREVIOUS] = element[NEXT] = element[SCOPE] = null;
  element[NAMESPACE] = namespace;
  element[PREFIX] = prefix;
  element[LOCAL_NAME] = localName;
  element[ATTRIBUTES] = NO_ATTRIBUTES;
  element[SHADOW] = null;
  element[CUSTOM] = undefined;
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
