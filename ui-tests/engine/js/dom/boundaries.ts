/** Boundary points, and how those of live ranges follow mutations: https://dom.spec.whatwg.org/#concept-range-bp */

import type { Node } from './node';
import { CHILD_COUNT, NEXT, PARENT } from './slots';
import { steps } from './steps';
import { contains, indexOf, inTreeOrder } from './tree';
import { WeakList } from './weak-list';

export interface Point {
  node: Node;
  offset: number;
}

export interface Span {
  start: Point;
  end: Point;
  /** Set by the selection on its range. */
  changed?: () => void;
}

export const pointBefore = (node: Node): Point => ({ node: node[PARENT]!, offset: indexOf(node) });
export const pointAfter = (node: Node): Point => ({ node: node[PARENT]!, offset: indexOf(node) + 1 });

export function isCollapsed({ start, end }: Span): boolean {
  return start.node === end.node && start.offset === end.offset;
}

/** The child of `ancestor` that is, or is around, `node`. */
export function childToward(ancestor: Node, node: Node): Node | null {
  let child: Node | null = node;
  while (child !== null && child[PARENT] !== ancestor) child = child[PARENT];
  return child;
}

/** -1, 0 or 1, for two points in one tree. */
export function comparePoints(a: Point, b: Point): number {
  if (a.node === b.node) return Math.sign(a.offset - b.offset);
  const towardB = childToward(a.node, b.node);
  if (towardB) return indexOf(towardB) < a.offset ? 1 : -1;
  const towardA = childToward(b.node, a.node);
  if (towardA) return indexOf(towardA) < b.offset ? -1 : 1;
  return Math.sign(inTreeOrder(a.node, b.node));
}

export function commonAncestor({ start, end }: Span): Node {
  let ancestor = start.node;
  while (!contains(ancestor, end.node)) ancestor = ancestor[PARENT]!;
  return ancestor;
}

/** Points are never changed in place, so ranges may share them. `move` returns nothing for one that stays. */
function movePoints(move: (point: Point) => Point | false): void {
  liveSpans.forEach((span) => {
    const start = move(span.start);
    const end = move(span.end);
    if (start) span.start = start;
    if (end) span.end = end;
    if (start || end) span.changed?.();
  });
}

function followMutations(): void {
  // The ends of a list of children are told without counting, since a range often holds all of one.
  const isAfterNew = (offset: number, child: Node, parent: Node): boolean =>
    offset > 0 && (offset === parent[CHILD_COUNT] - 1 ? child[NEXT] !== null : offset > indexOf(child));
  const isAfterOld = (offset: number, child: Node, parent: Node): boolean =>
    offset > 0 && (offset === parent[CHILD_COUNT] || offset > indexOf(child));
  steps.inserted.push((child, parent) =>
    movePoints(
      ({ node, offset }) => node === parent && isAfterNew(offset, child, parent) && { node, offset: offset + 1 },
    ),
  );
  steps.removing.push((child, parent) =>
    movePoints(({ node, offset }) =>
      node === parent
        ? isAfterOld(offset, child, parent) && { node, offset: offset - 1 }
        : contains(child, node) && pointBefore(child),
    ),
  );
  steps.dataReplaced.push((text, from, removed, added) =>
    movePoints(
      ({ node, offset }) =>
        node === text && offset > from && { node, offset: offset <= from + removed ? from : offset + added - removed },
    ),
  );
  steps.textMoved.push((source, from, target, start) =>
    movePoints(({ node, offset }) => {
      const isSplit = from >= 0;
      if (node === source) return offset > from && { node: target, offset: start + offset - Math.max(from, 0) };
      if (node !== source[PARENT] || offset !== indexOf(source) + Number(isSplit)) return false;
      return isSplit ? { node, offset: offset + 1 } : { node: target, offset: start };
    }),
  );
}

export const liveSpans = new WeakList<Span>(followMutations);
