/** Where lists get their items. Each keeps enough that a loop over a live list takes linear time. */

import type { Element } from './element';
import type { Node } from './node';
import { CHILD_COUNT, CHILDREN_VERSION, ELEMENT_COUNT, FIRST, LAST, NEXT, PREVIOUS } from './slots';
import { childElements, childrenOf, elementFrom, findElement } from './tree';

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

/** Looks only as far into the tree as it is asked. */
export class DescendantSource implements Source<Element> {
  private items: Element[] = [];
  private complete = false;
  private stamped = NaN;

  constructor(
    private readonly root: Node,
    private readonly test: (element: Element) => boolean,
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
  private upTo(index: number): Element[] {
    const stamp = this.stamp();
    if (stamp !== this.stamped) {
      this.items = [];
      this.complete = false;
      this.stamped = stamp;
    }
    while (!this.complete && this.items.length <= index) {
      const next = findElement(this.root, this.test, this.items.at(-1));
      if (next) this.items.push(next);
      else this.complete = true;
    }
    return this.items;
  }
}
