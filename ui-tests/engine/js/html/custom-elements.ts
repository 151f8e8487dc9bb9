/** https://html.spec.whatwg.org/#custom-elements */

import { allocateElement } from '../dom/create-element';
import { current } from '../dom/current';
import type { Document } from '../dom/document';
import type { Element } from '../dom/element';
import { HTML, isCustomName } from '../dom/names';
import type { Node } from '../dom/node';
import { customization, type Definition, enqueueCallback, enqueueReaction, runReactions } from '../dom/reactions';
import { ATTRIBUTES, CUSTOM, DOCUMENT, FIRST, LOCAL_NAME, PARENT, PREFIX, SCOPE, SHADOW } from '../dom/slots';
import { isElement, noteChanged, toNode, versions, walkShadowIncluding } from '../dom/tree';
import { fail, isObject, toCallback, toDictionary, toDOMString, toSequence } from '../idl/convert';
import { allocate, defineInterfaces, illegalConstructor, type Interface, toInterface, words } from '../idl/interface';
import { loadModule } from '../idl/lazy';
import { reportError } from '../loop/callbacks';
import { HTMLElement } from './element';
import type * as internals from './element-internals';
import { plainInterface } from './elements/plain';
import { interfaceFor } from './interfaces';
import { stateChanged } from './steps';

const CALLBACKS = 'connectedCallback disconnectedCallback adoptedCallback attributeChangedCallback';
const FORM_CALLBACKS = 'formAssociatedCallback formResetCallback formDisabledCallback formStateRestoreCallback';

const byName = new Map<string, Definition>();
const byType = new Map<unknown, Definition>();
const awaited = new Map<string, PromiseWithResolvers<unknown>>();
let defining = false;

function lookUp(document: Document, localName: string, is: string | null): Definition | undefined {
  if (document !== current.document) return undefined;
  return [byName.get(localName), byName.get(is ?? '')].find((definition) => definition?.localName === localName);
}

function finish(element: Element, definition: Definition): void {
  element[CUSTOM]!.state = 'custom';
  if (definition.formAssociated) loadModule<typeof internals>('html/element-internals.ts').followForm(element);
  versions.references++;
  noteChanged(element);
  stateChanged(element);
}

/** https://html.spec.whatwg.org/#concept-upgrade-an-element */
function upgrade(element: Element, definition: Definition): void {
  const custom = element[CUSTOM]!;
  if (custom.state !== 'undefined') return;
  custom.definition = definition;
  custom.state = 'failed';
  // These wait in the element's own queue, which is the one that is running.
  for (const { localName, value, namespace } of element[ATTRIBUTES]) {
    enqueueCallback(element, 'attributeChangedCallback', [localName, null, value, namespace]);
  }
  if (element[SCOPE] !== null) enqueueCallback(element, 'connectedCallback');
  const waiting = custom.reactions.splice(0);
  definition.constructing.push(element);
  try {
    if (element[SHADOW] && definition.disabledFeatures.includes('shadow')) {
      fail('NotSupportedError', 'the element has a shadow root, which its class disables');
    }
    custom.state = 'precustomized';
    if (new definition.type() !== element) throw new TypeError('the constructor returned another object');
  } catch (error) {
    Object.assign(custom, { state: 'failed', definition: undefined });
    throw error;
  } finally {
    definition.constructing.pop();
  }
  custom.reactions.unshift(...waiting);
  finish(element, definition);
}

function tryUpgrade(element: Element): void {
  const custom = element[CUSTOM];
  const definition = custom?.state === 'undefined' && lookUp(element[DOCUMENT], element[LOCAL_NAME], custom.is);
  if (definition) enqueueReaction(element, () => upgrade(element, definition));
}

function construct(document: Document, { type, localName }: Definition, prefix: string | null): Element {
  try {
    const element = toInterface(new type(), HTMLElement);
    const isUsed = element[ATTRIBUTES].length > 0 || element[FIRST] !== null || element[PARENT] !== null;
    if (isUsed || element[DOCUMENT] !== document || element[LOCAL_NAME] !== localName) {
      fail('NotSupportedError', `the constructor of <${localName}> must leave the element empty and where it is`);
    }
    element[PREFIX] = prefix;
    return element;
  } catch (error) {
    reportError(error);
    const element = allocateElement(plainInterface('Unknown').prototype, document, localName, HTML, prefix);
    element[CUSTOM] = { state: 'failed', is: null, reactions: [] };
    return element;
  }
}

/** The nearest class that is one of the host's. */
function builtInBase(type: object): object | null {
  let base: Interface | null = type as Interface;
  while (
    base &&
    (byType.has(base) || !/^HTML\w*Element$/.test(base.name) || Reflect.get(globalThis, base.name) !== base)
  ) {
    base = Object.getPrototypeOf(base) as Interface | null;
  }
  return base;
}

/** https://html.spec.whatwg.org/#html-element-constructors */
export function constructElement(type: Interface): Element {
  const definition = (type !== HTMLElement && byType.get(type)) || illegalConstructor();
  const { name, localName, constructing } = definition;
  const expected = interfaceFor(HTML, localName);
  if ((builtInBase(type) ?? expected) !== expected) illegalConstructor();
  const stated: unknown = type.prototype;
  const prototype = (isObject(stated) ? stated : expected.prototype) as Element;
  if (constructing.length === 0) {
    const element = allocateElement(expected.prototype, current.document, localName, HTML, null);
    element[CUSTOM] = { state: 'custom', is: name === localName ? null : name, definition, reactions: [] };
    finish(Object.setPrototypeOf(element, prototype), definition);
    return element;
  }
  const element = constructing.at(-1);
  if (!element) throw new TypeError('the element has already been constructed');
  constructing[constructing.length - 1] = null;
  return Object.setPrototypeOf(element, prototype);
}

function readDefinition(type: Definition['type'], name: string, localName: string): Definition {
  const prototype: unknown = type.prototype;
  if (!isObject(prototype)) throw new TypeError("the constructor's prototype is not an object");
  const callbacks: Definition['callbacks'] = {};
  const readCallbacks = (names: string): void => {
    for (const each of words(names)) {
      const callback = Reflect.get(prototype, each);
      if (callback !== undefined) callbacks[each] = toCallback(callback);
    }
  };
  const readList = (key: string): string[] => {
    const list: unknown = Reflect.get(type, key);
    return list === undefined ? [] : toSequence(list, toDOMString);
  };
  readCallbacks(CALLBACKS);
  const observed = new Set(callbacks.attributeChangedCallback ? readList('observedAttributes') : []);
  const disabledFeatures = readList('disabledFeatures');
  const formAssociated = Boolean(Reflect.get(type, 'formAssociated'));
  if (formAssociated) readCallbacks(FORM_CALLBACKS);
  return { name, localName, type, observed, callbacks, formAssociated, disabledFeatures, constructing: [] };
}

function checkName(name: string): void {
  if (!isCustomName(name)) fail('SyntaxError', `"${name}" is not a valid custom element name`);
}

function upgradeAll(root: Node): void {
  walkShadowIncluding(root, (node) => isElement(node) && tryUpgrade(node));
  runReactions();
}

export class CustomElementRegistry {
  constructor() {
    illegalConstructor();
  }
  define(given: string, type: Definition['type'], options: { extends?: string } = {}): void {
    const [name, base] = [`${given}`, toDictionary(options).extends];
    // A proxy can be constructed only if its target can, and this one touches nothing of the target.
    Reflect.construct(new Proxy(toCallback(type), { construct: () => ({}) }), []);
    checkName(name);
    if (byName.has(name)) fail('NotSupportedError', `the name "${name}" has already been used with this registry`);
    if (byType.has(type)) fail('NotSupportedError', 'this constructor has already been used with this registry');
    const localName = base === undefined ? name : `${base}`;
    if (
      base !== undefined &&
      (isCustomName(localName) || interfaceFor(HTML, localName) === plainInterface('Unknown'))
    ) {
      fail('NotSupportedError', `<${localName}> is not a built-in element`);
    }
    if (defining) fail('NotSupportedError', 'another element is being defined');
    defining = true;
    try {
      byName.set(name, readDefinition(type, name, localName));
    } finally {
      defining = false;
    }
    byType.set(type, byName.get(name)!);
    Object.assign(customization, { lookUp, upgrade, construct, tryUpgrade });
    awaited.get(name)?.resolve(type);
    awaited.delete(name);
    upgradeAll(current.document);
  }
  get(name: string): unknown {
    return byName.get(`${name}`)?.type;
  }
  getName(type: unknown): string | null {
    return byType.get(toCallback(type))?.name ?? null;
  }
  whenDefined(given: string): Promise<unknown> {
    const name = `${given}`;
    if (!isCustomName(name)) return Promise.resolve(name).then(checkName);
    if (byName.has(name)) return Promise.resolve(byName.get(name)!.type);
    if (!awaited.has(name)) awaited.set(name, Promise.withResolvers());
    return awaited.get(name)!.promise;
  }
  upgrade(root: Node): void {
    upgradeAll(toNode(root));
  }
}
defineInterfaces(CustomElementRegistry);

export const customElements = allocate(CustomElementRegistry);
