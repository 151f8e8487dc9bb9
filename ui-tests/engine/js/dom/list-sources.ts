/** Where lists get their items. Each keeps enough that a loop over a live list takes linear time. */

import type { Element } from './element';
import type { Node } from './node';
import { CHILD_COUNT, CHILDREN_VERSION, ELEMENT_COUNT, FIRST, LAST, NEXT, PREVIOUS } from './slots';
import { childElements, childrenOf, contains, elementFrom, findElement, following, inTreeOrder } from './tree';
import { isElement, recent, REMEMBERED } from './tree';

export interface Source<T> {
  length(): number;
  item(index: number): T | undefined;
  /** Not to be changed. */
  all(): T[];
}

export class ArraySource<T> implements Source<T> {
  constructor(private readonly items: T[]) {}

  length(): number {
    return this.all().length;
  }
  item(index: number): T | undefined {
    return this.all()[index];
  }
  all(): T[] {
    return this.items;
  }
}

export class CachedSource<T> implements Source<T> {
  private items: T[] = [];
  private stamped = NaN;

  constructor(
    private readonly compute: () => T[],
    private readonly stamp: () => number,
  ) {}

  length(): number {
    return this.all().length;
  }
  item(index: number): T | undefined {
    return this.all()[index];
  }
  all(): T[] {
    const stamp = this.stamp();
    if (stamp !== this.stamped) this.items = this.compute();
    this.stamped = stamp;
    return this.items;
  }
}

/** Walks to an item from the nearest of the first child, the last child, and the item that was last asked for. */
export class ChildSource implements Source<Node> {
  private cursor: Node | null = null;
  private position = 0;
  private version = -1;

  constructor(
    private readonly parent: Node,
    private readonly elementsOnly: boolean,
  ) {}

  length(): number {
    return this.parent[this.elementsOnly ? ELEMENT_COUNT : CHILD_COUNT];
  }
  item(index: number): Node | undefined {
    const { parent } = this;
    const last = this.length() - 1;
    if (index > last) return undefined;
    const distance = this.version === parent[CHILDREN_VERSION] ? Math.abs(index - this.position) : Infinity;
    if (distance > index || distance > last - index) {
      const fromStart = index <= last - index;
      this.cursor = fromStart ? this.from(parent[FIRST], NEXT) : this.from(parent[LAST], PREVIOUS);
      this.position = fromStart ? 0 : last;
      this.version = parent[CHILDREN_VERSION];
    }
    for (; this.position < index; this.position++) this.cursor = this.from(this.cursor![NEXT], NEXT);
    for (; this.position > index; this.position--) this.cursor = this.from(this.cursor![PREVIOUS], PREVIOUS);
    return this.cursor!;
  }
  all(): Node[] {
    return this.elementsOnly ? childElements(this.parent) : childrenOf(this.parent);
  }
  private from(start: Node | null, direction: typeof NEXT | typeof PREVIOUS): Node | null {
    return this.elementsOnly ? elementFrom(start, direction) : start;
  }
}

/** With more changed elements than this, a list is made anew. */
const MAX_PATCHED = 256;

export interface Membership {
  /** The member after another, or the first. */
  next(after: Element | undefined): Element | null;
  has(element: Element): boolean;
  compare(a: Element, b: Element): number;
}

/** The elements that have changed since `recent.count` was `since`, or undefined if they are too many. */
function changedSince(since: number): Set<Element> | undefined {
  if (recent.count - since > REMEMBERED) return undefined;
  const changed = new Set<Element>();
  for (let at = since; at < recent.count; at++) {
    const root = recent.elements[at % REMEMBERED];
    for (let node: Node | null = root; node !== null; node = following(node, root)) {
      if (isElement(node) && changed.add(node).size > MAX_PATCHED) return undefined;
    }
  }
  return changed;
}

/** Takes an item out of a list, at no cost if it is at either end. */
export function removeItem<T>(items: T[], item: T): void {
  if (items[0] === item) items.shift();
  else if (items.at(-1) === item) items.pop();
  else items.splice(items.indexOf(item), 1);
}

/** Looks only as far into the tree as it is asked. Once it has all its items, it follows small changes one by one. */
export class PatchedSource implements Source<Element> {
  private items: Element[] = [];
  private members?: Set<Element>;
  private positions?: Map<Element, number>;
  private complete = false;
  private stamped = NaN;
  private seen = 0;

  /** `stamp` has another result whenever the members may have changed. */
  constructor(
    private readonly membership: Membership,
    private readonly stamp: () => number,
  ) {}

  length(): number {
    return this.all().length;
  }
  item(index: number): Element | undefined {
    return this.upTo(index)[index];
  }
  all(): Element[] {
    return this.upTo(Infinity);
  }
  indexOf(element: Element): number {
    const all = this.all();
    if (all[0] === element || all.at(-1) === element) return all[0] === element ? 0 : all.length - 1;
    return (this.positions ??= new Map(all.map((each, index) => [each, index]))).get(element) ?? -1;
  }
  private patch(changed: Set<Element>): void {
    const { items, membership } = this;
    const members = (this.members ??= new Set(items));
    for (const element of changed) if (members.delete(element)) removeItem(items, element);
    for (const element of changed) {
      if (!membership.has(element)) continue;
      let [low, high] = [0, items.length];
      if (high > 0 && membership.compare(items[high - 1], element) < 0) low = high;
      else if (high > 0 && membership.compare(items[0], element) > 0) high = 0;
      while (low < high) {
        const middle = (low + high) >> 1;
        if (membership.compare(items[middle], element) < 0) low = middle + 1;
        else high = middle;
      }
      items.splice(low, 0, element);
      members.add(element);
    }
  }
  private upTo(index: number): Element[] {
    const stamp = this.stamp();
    if (stamp !== this.stamped) {
      // A stamp can also follow from a change that is not remembered.
      const changed = this.complete && this.seen < recent.count ? changedSince(this.seen) : undefined;
      if (changed) this.patch(changed);
      else Object.assign(this, { items: [], members: undefined, complete: false });
      this.positions = undefined;
      this.stamped = stamp;
    }
    this.seen = recent.count;
    while (!this.complete && this.items.length <= index) {
      const next = this.membership.next(this.items.at(-1));
      if (next) this.items.push(next);
      else this.complete = true;
    }
    return this.items;
  }
}

export function descendantsThat(root: Node, test: (element: Element) => boolean): Membership {
  return {
    next: (after) => findElement(root, test, after),
    has: (element) => element !== root && test(element) && contains(root, element),
    compare: inTreeOrder,
  };
}
