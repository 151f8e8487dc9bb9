/** https://dom.spec.whatwg.org/#selectors */

import type { Element } from '../element';
import type { Node } from '../node';
import { ABOUT, DOCUMENT, FIRST, IDS, NEXT, SCOPE } from '../slots';
import { contains, descendants, elementFrom, findElement, parentElementOf } from '../tree';
import { compileList, context, isPseudoClass } from './compile';
import { type Compound, parseSelectors } from './parser';
import type { Test } from './simple';

interface Compiled {
  test: Test;
  /** The id of the element that matches, or else of one that all matches are under. */
  id?: string;
  idIsSubject: boolean;
}

const MAX_CACHED = 1000;
const cache = new Map<string, Compiled>();

function idOf({ simples }: Compound): string | undefined {
  for (const simple of simples) {
    if (simple.kind === 'id') return simple.name;
    const isId = simple.kind === 'attribute' && simple.name === 'id' && !simple.anyNamespace;
    if (isId && simple.operator === '=' && simple.flag === '' && simple.value !== '') return simple.value;
  }
  return undefined;
}

function compile(selector: string): Compiled {
  const list = parseSelectors(selector, isPseudoClass);
  const only = list.length === 1 ? list[0] : [];
  const at = only.findLastIndex((compound, index) => idOf(compound) && !/[+~]/.test(only[index + 1]?.combinator ?? ''));
  return { test: compileList(list), id: at < 0 ? undefined : idOf(only[at]), idIsSubject: at === only.length - 1 };
}

function prepare(selector: string, scope: Node): Compiled {
  let compiled = cache.get(selector);
  if (compiled === undefined) {
    if (cache.size >= MAX_CACHED) cache.clear();
    cache.set(selector, (compiled = compile(selector)));
  }
  context.scope = scope === scope[DOCUMENT] ? elementFrom(scope[FIRST], NEXT) : scope;
  context.query++;
  return compiled;
}

/** Lets go of the scope, which may be a large tree that the app has dropped. */
function finish<T>(result: T): T {
  context.scope = null;
  return result;
}

function search(root: Node, { test, id, idIsSubject }: Compiled, all: boolean): Element[] {
  let within = root;
  if (id !== undefined && root[SCOPE] !== null && !root[DOCUMENT][ABOUT].quirks) {
    const known = root[SCOPE][IDS]?.get(id);
    if (known === undefined) return [];
    if (!(known instanceof Set)) {
      const isInside = known !== root && contains(root, known);
      if (idIsSubject) return isInside && test(known) ? [known] : [];
      if (isInside) within = known;
    }
  }
  if (all) return descendants(within, test);
  const first = findElement(within, test);
  return first ? [first] : [];
}

export function queryFirst(root: Node, selector: string): Element | null {
  return finish(search(root, prepare(selector, root), false)[0] ?? null);
}

export function queryAll(root: Node, selector: string): Element[] {
  return finish(search(root, prepare(selector, root), true));
}

export function matches(element: Element, selector: string): boolean {
  return finish(prepare(selector, element).test(element));
}

export function closest(start: Element, selector: string): Element | null {
  const { test } = prepare(selector, start);
  let element: Element | null = start;
  while (element !== null && !test(element)) element = parentElementOf(element);
  return finish(element);
}
