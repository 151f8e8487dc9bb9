/** https://dom.spec.whatwg.org/#interface-parentnode */

import { checkCalls } from '../idl/interface';
import { loadModule } from '../idl/lazy';
import { asciiLowercase, hasToken, splitOnWhitespace } from '../idl/strings';
import { attribute } from './attributes';
import { type Content, contentNode } from './child-node';
import {
  childCollection,
  descendantCollection,
  type HTMLCollection,
  type NodeList,
  staticNodeList,
} from './collections';
import type { Element } from './element';
import { watch } from './indexes';
import { preInsert, replaceAll } from './mutation';
import { HTML, qualify, toNamespace } from './names';
import { Node } from './node';
import { withReactions } from './reactions';
import type * as queries from './selectors/query';
import { ABOUT, DOCUMENT, ELEMENT_COUNT, FIRST, LAST, LOCAL_NAME, NAMESPACE, NEXT, PREFIX, PREVIOUS } from './slots';
import { elementFrom, versions } from './tree';
import { ensureInsertable } from './validity';

const CHILDREN = Symbol('children');
const LISTS = Symbol('lists');
/** How many live lists a node keeps, so that asking for one again in a loop costs nothing. */
const KEPT_LISTS = 32;

export const selectors = (): typeof queries => loadModule('dom/selectors/query.ts');

export abstract class ParentNode extends Node {
  declare [CHILDREN]?: HTMLCollection;

  get children(): HTMLCollection {
    return (this[CHILDREN] ??= childCollection(this));
  }
  get firstElementChild(): Element | null {
    return elementFrom(this[FIRST], NEXT);
  }
  get lastElementChild(): Element | null {
    return elementFrom(this[LAST], PREVIOUS);
  }
  get childElementCount(): number {
    return this[ELEMENT_COUNT];
  }
  prepend(...contents: Content[]): void {
    withReactions(() => preInsert(contentNode(this, contents), this, this[FIRST]));
  }
  append(...contents: Content[]): void {
    withReactions(() => preInsert(contentNode(this, contents), this, null));
  }
  replaceChildren(...contents: Content[]): void {
    withReactions(() => {
      const node = contentNode(this, contents);
      ensureInsertable(node, this, null, false);
      replaceAll(this, node);
    });
  }
  querySelector(selector: string): Element | null {
    return selectors().queryFirst(this, `${selector}`);
  }
  querySelectorAll(selector: string): NodeList<Element> {
    return staticNodeList(selectors().queryAll(this, `${selector}`));
  }
}
checkCalls(ParentNode, '', Node);

/** The list that a node was last asked for under this key, or a new one. */
export function keptList<T extends object>(root: Node, key: string, make: () => T): T {
  const lists = ((root as { [LISTS]?: Map<string, object> })[LISTS] ??= new Map());
  if (!lists.has(key)) {
    if (lists.size >= KEPT_LISTS) lists.delete(lists.keys().next().value!);
    lists.set(key, make());
  }
  return lists.get(key) as T;
}

const anyElement = (): number => versions.elements;

/** The live lists of documents and elements. */
export abstract class ElementLists extends Node {
  getElementsByTagName(qualifiedName: string): HTMLCollection {
    const name = `${qualifiedName}`;
    const forHtml = this[DOCUMENT][ABOUT].isHtml ? asciiLowercase(name) : name;
    const test = (element: Element): boolean =>
      name === '*' || qualify(element[PREFIX], element[LOCAL_NAME]) === (element[NAMESPACE] === HTML ? forHtml : name);
    return keptList(this, `tag ${name} ${forHtml}`, () =>
      descendantCollection(this, test, name === '*' || name.includes(':') ? anyElement : watch(this, [name])),
    );
  }
  getElementsByTagNameNS(namespace: string | null, localName: string): HTMLCollection {
    const [space, name] = [toNamespace(namespace), `${localName}`];
    const test = (element: Element): boolean =>
      (space === '*' || element[NAMESPACE] === space) && (name === '*' || element[LOCAL_NAME] === name);
    return keptList(this, JSON.stringify([space, name]), () => descendantCollection(this, test, anyElement));
  }
  getElementsByClassName(classNames: string): HTMLCollection {
    const fold = this[DOCUMENT][ABOUT].quirks ? asciiLowercase : String;
    const names = splitOnWhitespace(fold(`${classNames}`));
    const test = (element: Element): boolean => {
      const classes = attribute(element, 'class');
      return classes !== null && names.length > 0 && names.every((name) => hasToken(fold(classes), name));
    };
    const keys = names.map((name) => `.${name}`);
    return keptList(this, `class ${names.join(' ')}`, () => descendantCollection(this, test, watch(this, keys)));
  }
}
checkCalls(ElementLists, '', Node);
