/** `TreeWalker` and `NodeFilter`, which focus traps use to find what can be tabbed to. */

import { following, type Node } from './node';

export type Filter = ((node: Node) => number) | { acceptNode(node: Node): number } | null;

export const NodeFilter = {
  ...{ FILTER_ACCEPT: 1, FILTER_REJECT: 2, FILTER_SKIP: 3 },
  ...{ SHOW_ALL: 0xffffffff, SHOW_ELEMENT: 0x1, SHOW_TEXT: 0x4, SHOW_COMMENT: 0x80 },
};
const { FILTER_ACCEPT, FILTER_REJECT, FILTER_SKIP } = NodeFilter;

const FORWARDS = { child: 'firstChild', sibling: 'nextSibling' } as const;
const BACKWARDS = { child: 'lastChild', sibling: 'previousSibling' } as const;
type Direction = typeof FORWARDS | typeof BACKWARDS;

export class TreeWalker {
  root: Node;
  currentNode: Node;
  whatToShow: number;
  filter: Filter;

  constructor(root: Node, whatToShow: number = NodeFilter.SHOW_ALL, filter: Filter = null) {
    this.root = this.currentNode = root;
    this.whatToShow = whatToShow;
    this.filter = filter;
  }

  _judge(node: Node): number {
    if (!(this.whatToShow & (1 << (node.nodeType - 1)))) return FILTER_SKIP;
    if (!this.filter) return FILTER_ACCEPT;
    return Number(typeof this.filter === 'function' ? this.filter(node) : this.filter.acceptNode(node));
  }
  _moveTo(node: Node | null): Node | null {
    if (node) this.currentNode = node;
    return node;
  }
  /** The first accepted node from `start` along its siblings, looking inside those that are skipped. */
  _search(start: Node | null, direction: Direction): Node | null {
    for (let node = start; node; node = node[direction.sibling]) {
      const verdict = this._judge(node);
      const found = verdict === FILTER_SKIP ? this._search(node[direction.child], direction) : null;
      if (verdict === FILTER_ACCEPT || found) return found ?? node;
    }
    return null;
  }
  _sibling(direction: Direction): Node | null {
    for (let node: Node | null = this.currentNode; node && node !== this.root; node = node.parentNode) {
      if (node !== this.currentNode && this._judge(node) === FILTER_ACCEPT) return null;
      const found = this._search(node[direction.sibling], direction);
      if (found) return this._moveTo(found);
    }
    return null;
  }
  /** The last accepted node in tree order at or under `node`. */
  _last(node: Node): Node | null {
    const verdict = this._judge(node);
    if (verdict === FILTER_REJECT) return null;
    for (let child = node.lastChild; child; child = child.previousSibling) {
      const found = this._last(child);
      if (found) return found;
    }
    return verdict === FILTER_ACCEPT ? node : null;
  }

  firstChild(): Node | null {
    return this._moveTo(this._search(this.currentNode.firstChild, FORWARDS));
  }
  lastChild(): Node | null {
    return this._moveTo(this._search(this.currentNode.lastChild, BACKWARDS));
  }
  nextSibling(): Node | null {
    return this._sibling(FORWARDS);
  }
  previousSibling(): Node | null {
    return this._sibling(BACKWARDS);
  }
  parentNode(): Node | null {
    for (let node = this.currentNode; node !== this.root && node.parentNode;) {
      node = node.parentNode;
      if (this._judge(node) === FILTER_ACCEPT) return this._moveTo(node);
    }
    return null;
  }
  nextNode(): Node | null {
    for (let node = following(this.currentNode, this.root); node;) {
      const verdict = this._judge(node);
      if (verdict === FILTER_ACCEPT) return this._moveTo(node);
      node = following(node, this.root, verdict !== FILTER_REJECT);
    }
    return null;
  }
  previousNode(): Node | null {
    for (let node = this.currentNode; node !== this.root && node.parentNode;) {
      const sibling = node.previousSibling;
      node = sibling ?? node.parentNode;
      const found = sibling ? this._last(node) : this._judge(node) === FILTER_ACCEPT ? node : null;
      if (found) return this._moveTo(found);
    }
    return null;
  }
}
