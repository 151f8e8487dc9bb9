/** https://html.spec.whatwg.org/#domstringmap */

import { attribute, setAttribute } from '../dom/attributes';
import type { Element } from '../dom/element';
import { validateName } from '../dom/names';
import { ATTRIBUTES } from '../dom/slots';
import { fail } from '../idl/convert';
import { legacyHandler } from '../idl/indexed';
import { allocate, defineInterface, illegalConstructor } from '../idl/interface';
import { camelCase, kebabCase } from '../idl/strings';

const ELEMENT = Symbol('element');

export class DOMStringMap {
  declare [ELEMENT]: Element;

  constructor() {
    illegalConstructor();
  }
}
defineInterface(DOMStringMap);

const isKey = (name: string): boolean => !/-[a-z]/.test(name);
const attributeFor = (name: string): string => `data-${kebabCase(name)}`;

const HANDLER = legacyHandler<DOMStringMap>({
  overrides: true,
  named: (map, name) => (isKey(name) ? (attribute(map[ELEMENT], attributeFor(name)) ?? undefined) : undefined),
  names: (map) =>
    map[ELEMENT][ATTRIBUTES].flatMap(({ name }) => (/^data-[^A-Z]*$/.test(name) ? camelCase(name.slice(5)) : [])),
  setNamed(map, name, value) {
    if (!isKey(name)) fail('SyntaxError', `"${name}" has a dash before a lower-case letter`);
    setAttribute(map[ELEMENT], validateName(attributeFor(name), 'attribute'), `${value}`);
  },
  deleteNamed: (map, name) => setAttribute(map[ELEMENT], attributeFor(name), null),
});

export function createDataset(element: Element): DOMStringMap {
  const map = allocate(DOMStringMap);
  map[ELEMENT] = element;
  return new Proxy(map, HANDLER);
}
