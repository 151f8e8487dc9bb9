/** What is kept about connected elements, so that looking one up needs no walk over the tree. */

import { splitOnWhitespace } from '../idl/strings';
import { attribute } from './attributes';
import type { Element } from './element';
import type { Node } from './node';
import { IDS, LOCAL_NAME, SCOPE } from './slots';
import { notify, steps } from './steps';
import { findElement, inTreeOrder, versions } from './tree';

export type IdIndex = Map<string, Element | Set<Element>>;

/** With more elements of one id than this, walking to the first is quicker than sorting them. */
const FEW = 8;

export function addId(scope: Node, id: string, element: Element): void {
  const index = (scope[IDS] ??= new Map());
  const known = index.get(id);
  if (known === undefined) index.set(id, element);
  else if (known instanceof Set) known.add(element);
  else index.set(id, new Set([known, element]));
  notify(steps.idChanged, scope, id);
}

export function removeId(scope: Node, id: string, element: Element): void {
  const known = scope[IDS]!.get(id);
  if (known instanceof Set) known.delete(element);
  if (!(known instanceof Set) || known.size === 0) scope[IDS]!.delete(id);
  notify(steps.idChanged, scope, id);
}

/** The first element with an id in the tree of which `root` is the root. */
export function elementById(root: Node, id: string): Element | null {
  if (id === '') return null;
  if (root[SCOPE] === root) {
    const known = root[IDS]?.get(id);
    if (!(known instanceof Set)) return known ?? null;
    if (known.size <= FEW) return [...known].sort(inTreeOrder)[0];
  }
  return findElement(root, (element) => attribute(element, 'id') === id);
}

/** How often elements with a lower-case `name` or a `.class` have come and gone, for those that a live list watches. */
const counters = new Map<string, { count: number }>();

function touch(key: string): void {
  const counter = counters.get(key.toLowerCase());
  if (counter !== undefined) counter.count++;
}

export function touchElement(element: Element): void {
  if (counters.size === 0) return;
  touch(element[LOCAL_NAME]);
  touchClasses(attribute(element, 'class'), null);
}

let watchesClasses = false;

export function touchClasses(old: string | null, value: string | null): void {
  if (!watchesClasses || old === value) return;
  const [before, after] = [splitOnWhitespace(old ?? ''), splitOnWhitespace(value ?? '')];
  for (const name of before) if (!after.includes(name)) touch(`.${name}`);
  for (const name of after) if (!before.includes(name)) touch(`.${name}`);
}

/** A function whose result changes whenever the elements under `root` that have one of the keys may have. */
export function watch(root: Node, keys: string[]): () => number {
  const watched = keys.map((given) => {
    const key = given.toLowerCase();
    watchesClasses ||= key.startsWith('.');
    if (!counters.has(key)) counters.set(key, { count: 0 });
    return counters.get(key)!;
  });
  return () => {
    if (root[SCOPE] === null) return -1 - versions.any;
    let sum = 0;
    for (let index = 0; index < watched.length; index++) sum += watched[index].count;
    return sum;
  };
}
