/** An element's list of attributes: https://dom.spec.whatwg.org/#concept-element-attribute */

import type { Interface } from '../idl/interface';
import {
  type AttributeAccess,
  type Keywords,
  reflectAttributes,
  type Reflected,
  reflectKeywords,
} from '../idl/reflect';
import { asciiLowercase } from '../idl/strings';
import type { Attr } from './attr';
import type { Element } from './element';
import { addId, removeId, touchClasses } from './indexes';
import { observation } from './mutation-records';
import { HTML, type Name, qualify } from './names';
import { enqueueCallback, runReactions } from './reactions';
import { ABOUT, ATTRIBUTES, CUSTOM, DOCUMENT, NAMESPACE, ON_ATTRIBUTE, SCOPE } from './slots';
import { language, notify, steps } from './steps';
import { noteChanged, versions } from './tree';

export interface Attribute extends Name {
  /** The qualified name. */
  name: string;
  value: string;
  /** Made when the app first asks for it. */
  node?: Attr;
}

/** The list of every element that has never had an attribute. */
export const NO_ATTRIBUTES: Attribute[] = [];
const REFERRING = new Set(['id', 'name', 'for', 'form', 'type', 'href']);

export function makeAttribute(
  namespace: string | null,
  prefix: string | null,
  localName: string,
  value: string,
): Attribute {
  return { namespace, prefix, localName, name: qualify(prefix, localName), value };
}

/** Whether names are matched without case. */
export function isHtmlInHtml(element: Element): boolean {
  return element[NAMESPACE] === HTML && element[DOCUMENT][ABOUT].isHtml;
}

export function attributeKey(element: Element, name: string): string {
  return name.toLowerCase() !== name && isHtmlInHtml(element) ? asciiLowercase(name) : name;
}

export function findByName(element: Element, key: string): Attribute | undefined {
  const all = element[ATTRIBUTES];
  for (let index = 0; index < all.length; index++) if (all[index].name === key) return all[index];
  return undefined;
}

export function findByNamespace(element: Element, namespace: string | null, localName: string): Attribute | undefined {
  const all = element[ATTRIBUTES];
  for (let index = 0; index < all.length; index++) {
    if (all[index].localName === localName && all[index].namespace === namespace) return all[index];
  }
  return undefined;
}

/** The value of an attribute with no namespace. */
export function attribute(element: Element, name: string): string | null {
  const all = element[ATTRIBUTES];
  for (let index = 0; index < all.length; index++) {
    const each = all[index];
    if (each.localName === name && each.namespace === null) return each.value;
  }
  return null;
}

export function hasAttribute(element: Element, name: string): boolean {
  return attribute(element, name) !== null;
}

/** https://dom.spec.whatwg.org/#handle-attribute-changes */
export function handleChange(element: Element, changed: Attribute, old: string | null, value: string | null): void {
  const { localName, namespace } = changed;
  versions.any++;
  if (observation.active) observation.attribute(element, changed, old);
  if (element[CUSTOM]?.state === 'custom') {
    enqueueCallback(element, 'attributeChangedCallback', [localName, old, value, namespace]);
  }
  if (namespace === null) {
    const scope = element[SCOPE];
    if (localName === 'class') touchClasses(old, value);
    else if (REFERRING.has(localName)) versions.references++;
    if (localName === 'class' || REFERRING.has(localName)) noteChanged(element);
    if (localName === 'id' && scope !== null) {
      if (old) removeId(scope, old, element);
      if (value) addId(scope, value, element);
    }
    element[ON_ATTRIBUTE]?.(localName, value, old);
  }
  notify(steps.attributeChanged, element, changed, old, value);
}

export function changeAttribute(element: Element, changed: Attribute, value: string): void {
  const old = changed.value;
  changed.value = value;
  handleChange(element, changed, old, value);
}

export function appendAttribute(element: Element, added: Attribute): void {
  if (element[ATTRIBUTES] === NO_ATTRIBUTES) element[ATTRIBUTES] = [added];
  else element[ATTRIBUTES].push(added);
  handleChange(element, added, null, added.value);
}

export function deleteAttribute(element: Element, removed: Attribute | undefined): void {
  if (removed === undefined) return;
  element[ATTRIBUTES].splice(element[ATTRIBUTES].indexOf(removed), 1);
  if (removed.node) removed.node[DOCUMENT] = element[DOCUMENT];
  handleChange(element, removed, removed.value, null);
  runReactions();
}

/** Sets an attribute with no namespace, or with null removes it. */
export function setAttribute(element: Element, name: string, value: string | null): void {
  const found = findByNamespace(element, null, name);
  if (value === null) return deleteAttribute(element, found);
  if (found) changeAttribute(element, found, value);
  else appendAttribute(element, { namespace: null, prefix: null, localName: name, name, value });
  runReactions();
}

const ACCESS: AttributeAccess<Element> = {
  read: attribute,
  write: setAttribute,
  resolveUrl: (element, url) => language.resolveUrl(element, url),
};

export function reflect(type: Interface<Element>, lists: Reflected, keywords?: Record<string, Keywords>): void {
  reflectAttributes(ACCESS, type, lists);
  if (keywords) reflectKeywords(ACCESS, type, keywords);
}
