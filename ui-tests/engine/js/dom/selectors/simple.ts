/** Tests for the selectors that look at one element and its siblings. */

import { asciiLowercase, hasToken } from '../../idl/strings';
import { attribute, findByNamespace, isHtmlInHtml } from '../attributes';
import type { Element } from '../element';
import { XML } from '../names';
import type { Node } from '../node';
import {
  ABOUT,
  ATTRIBUTES,
  CUSTOM,
  DATA,
  DOCUMENT,
  FIRST,
  LOCAL_NAME,
  NAMESPACE,
  NEXT,
  PARENT,
  PREVIOUS,
} from '../slots';
import { childElements, elementFrom, isElement, isText, parentOrHost, versions } from '../tree';
import type { Simple } from './parser';

export type Test = (element: Element) => boolean;
type Of<Kind> = Simple & { kind: Kind };

/** https://html.spec.whatwg.org/#case-sensitivity-of-selectors */
const CASELESS = `accept accept-charset align alink axis bgcolor charset checked clear codetype color compact declare defer
  dir direction disabled enctype face frame hreflang http-equiv lang language link media method multiple nohref noresize
  noshade nowrap readonly rel rev rules scope scrolling selected shape target text type valign valuetype vlink`;

const OPERATORS: Record<string, (value: string, wanted: string) => boolean> = {
  '': () => true,
  '=': (value, wanted) => value === wanted,
  '~=': hasToken,
  '|=': (value, wanted) => value === wanted || value.startsWith(`${wanted}-`),
  '^=': (value, wanted) => wanted !== '' && value.startsWith(wanted),
  '$=': (value, wanted) => wanted !== '' && value.endsWith(wanted),
  '*=': (value, wanted) => wanted !== '' && value.includes(wanted),
};

export function typeTest({ name, withoutNamespace }: Of<'type'>): Test {
  const lower = asciiLowercase(name);
  if (withoutNamespace)
    return (element) => element[NAMESPACE] === null && (name === '*' || element[LOCAL_NAME] === name);
  if (name === '*') return () => true;
  if (lower === name) return (element) => element[LOCAL_NAME] === name;
  return (element) => element[LOCAL_NAME] === (isHtmlInHtml(element) ? lower : name);
}

export function nameTest(kind: 'id' | 'class', name: string): Test {
  const compare = OPERATORS[kind === 'id' ? '=' : '~='];
  return (element) => {
    const value = attribute(element, kind);
    if (value === null) return false;
    return (
      compare(value, name) || (element[DOCUMENT][ABOUT].quirks && compare(asciiLowercase(value), asciiLowercase(name)))
    );
  };
}

export function attributeTest({ name, anyNamespace, operator, value, flag }: Of<'attribute'>): Test {
  const [lowerName, lowerValue, compare] = [asciiLowercase(name), asciiLowercase(value), OPERATORS[operator]];
  const caselessInHtml = flag === '' && operator !== '' && hasToken(CASELESS, lowerName);
  return (element) => {
    const all = element[ATTRIBUTES];
    const key = lowerName !== name && isHtmlInHtml(element) ? lowerName : name;
    for (let index = 0; index < all.length; index++) {
      const each = all[index];
      if (each.localName !== key || (each.namespace !== null && !anyNamespace)) continue;
      const caseless = flag === 'i' || (caselessInHtml && isHtmlInHtml(element));
      if (caseless ? compare(asciiLowercase(each.value), lowerValue) : compare(each.value, value)) return true;
    }
    return false;
  };
}

const typeOf = (element: Element): string => `${element[NAMESPACE]} ${element[LOCAL_NAME]}`;

/** Numbers all of a parent's children at once, so that a query over a long list stays linear. */
export function nthTest({ step, offset, fromEnd, ofType }: Omit<Of<'nth'>, 'kind'>, filter?: Test): Test {
  let positions = new WeakMap<Element, number>();
  let version = -1;
  const number = (element: Element): void => {
    const siblings = element[PARENT] ? childElements(element[PARENT]) : [element];
    const counts = new Map<string, number>();
    for (const sibling of fromEnd ? siblings.reverse() : siblings) {
      if (filter && !filter(sibling)) continue;
      const group = ofType ? typeOf(sibling) : '';
      counts.set(group, (counts.get(group) ?? 0) + 1);
      positions.set(sibling, counts.get(group)!);
    }
  };
  return (element) => {
    if (filter && !filter(element)) return false;
    const now = filter ? versions.any : versions.elements;
    if (now !== version) positions = new WeakMap();
    version = now;
    if (!positions.has(element)) number(element);
    const distance = positions.get(element)! - offset;
    return step === 0 ? distance === 0 : distance % step === 0 && distance / step >= 0;
  };
}

function isEndOfType(element: Element, direction: typeof NEXT | typeof PREVIOUS): boolean {
  for (
    let other = elementFrom(element[direction], direction);
    other;
    other = elementFrom(other[direction], direction)
  ) {
    if (other[LOCAL_NAME] === element[LOCAL_NAME] && other[NAMESPACE] === element[NAMESPACE]) return false;
  }
  return true;
}

function isEmpty(element: Element): boolean {
  for (let child = element[FIRST]; child !== null; child = child[NEXT]) {
    if (isElement(child) || (isText(child) && child[DATA] !== '')) return false;
  }
  return true;
}

const isFirst: Test = (element) => elementFrom(element[PREVIOUS], PREVIOUS) === null;
const isLast: Test = (element) => elementFrom(element[NEXT], NEXT) === null;

export const STRUCTURAL = new Map<string, Test>([
  ['root', (element) => element[PARENT] === element[DOCUMENT]],
  ['empty', isEmpty],
  ['first-child', isFirst],
  ['last-child', isLast],
  ['only-child', (element) => isFirst(element) && isLast(element)],
  ['first-of-type', (element) => isEndOfType(element, PREVIOUS)],
  ['last-of-type', (element) => isEndOfType(element, NEXT)],
  ['only-of-type', (element) => isEndOfType(element, PREVIOUS) && isEndOfType(element, NEXT)],
  ['defined', (element) => element[CUSTOM] === undefined || element[CUSTOM].state === 'custom'],
]);

function languageOf(element: Element): string {
  for (let node: Node | null = element; node !== null; node = parentOrHost(node)) {
    const stated = isElement(node) ? (findByNamespace(node, XML, 'lang')?.value ?? attribute(node, 'lang')) : null;
    if (stated !== null) return asciiLowercase(stated);
  }
  return '';
}

export function languageTest(ranges: string[]): Test {
  return (element) => {
    const language = languageOf(element);
    return ranges.some((range) => (range === '*' ? language !== '' : OPERATORS['|='](language, asciiLowercase(range))));
  };
}
