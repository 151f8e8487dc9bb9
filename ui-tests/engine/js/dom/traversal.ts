/** https://dom.spec.whatwg.org/#traversal */

import { fail, isObject, toUnsignedLong } from '../idl/convert';
import {
  allocate,
  defineInterface,
  defineInterfaces,
  enumerate,
  illegalConstructor,
  include,
  words,
} from '../idl/interface';
import type { Node } from './node';
import { FIRST, LAST, NEXT, PARENT, PREVIOUS, TYPE } from './slots';
import { steps } from './steps';
import { contains, following, preceding, toNode } from './tree';
import { WeakList } from './weak-list';

const [ACCEPT, REJECT, SKIP] = [1, 2, 3];
const SHOWN = `ELEMENT ATTRIBUTE TEXT CDATA_SECTION ENTITY_REFERENCE ENTITY PROCESSING_INSTRUCTION COMMENT DOCUMENT
  DOCUMENT_TYPE DOCUMENT_FRAGMENT NOTATION`;
const STATE = Symbol('state');

interface State {
  root: Node;
  whatToShow: number;
  filter: object | null;
  active: boolean;
  /** A walker's current node, or an iterator's reference. */
  node: Node;
  beforeNode: boolean;
}

export class NodeFilter {
  constructor() {
    illegalConstructor();
  }
}
defineInterface(NodeFilter, {
  ...enumerate(1, 'FILTER_ACCEPT FILTER_REJECT FILTER_SKIP'),
  SHOW_ALL: 0xffffffff,
  ...Object.fromEntries(words(SHOWN).map((name, index) => [`SHOW_${name}`, 1 << index])),
});

function judge(state: State, node: Node): number {
  if (state.active) fail('InvalidStateError', 'the filter is already running');
  if ((state.whatToShow & (1 << (node[TYPE] - 1))) === 0) return SKIP;
  const { filter } = state;
  if (filter === null) return ACCEPT;
  state.active = true;
  try {
    return (
      (typeof filter === 'function' ? filter(node) : (filter as { acceptNode(node: Node): number }).acceptNode(node)) &
      0xffff
    );
  } finally {
    state.active = false;
  }
}

class Traverser {
  declare [STATE]: State;

  get root(): Node {
    return this[STATE].root;
  }
  get whatToShow(): number {
    return this[STATE].whatToShow;
  }
  get filter(): object | null {
    return this[STATE].filter;
  }
}

function iterate(state: State, forwards: boolean): Node | null {
  let node: Node | null = state.node;
  for (let moves = state.beforeNode !== forwards; ; moves = true) {
    if (moves) node = forwards ? following(node, state.root) : preceding(node, state.root);
    if (node === null) return null;
    if (judge(state, node) !== ACCEPT) continue;
    state.beforeNode = !forwards;
    return (state.node = node);
  }
}

/** https://dom.spec.whatwg.org/#nodeiterator-pre-removing-steps */
function stepAside(state: State, removed: Node): void {
  if (!contains(removed, state.node) || contains(removed, state.root)) return;
  const next = state.beforeNode ? following(removed, state.root, false) : null;
  state.beforeNode = next !== null;
  state.node = next ?? preceding(removed, null)!;
}

const iterators: WeakList<State> = new WeakList(() => {
  steps.removing.push((node) => iterators.forEach((state) => stepAside(state, node)));
});

export class NodeIterator {
  declare [STATE]: State;

  constructor() {
    illegalConstructor();
  }
  get referenceNode(): Node {
    return this[STATE].node;
  }
  get pointerBeforeReferenceNode(): boolean {
    return this[STATE].beforeNode;
  }
  nextNode(): Node | null {
    return iterate(this[STATE], true);
  }
  previousNode(): Node | null {
    return iterate(this[STATE], false);
  }
  detach(): void {}
}

function walkChildren(state: State, forwards: boolean): Node | null {
  const [inwards, onwards] = forwards ? ([FIRST, NEXT] as const) : ([LAST, PREVIOUS] as const);
  let node = state.node[inwards];
  while (node !== null) {
    const verdict = judge(state, node);
    if (verdict === ACCEPT) return (state.node = node);
    if (verdict === SKIP && node[inwards] !== null) {
      node = node[inwards];
      continue;
    }
    while (node[onwards] === null) {
      const parent: Node | null = node[PARENT];
      if (parent === null || parent === state.root || parent === state.node) return null;
      node = parent;
    }
    node = node[onwards];
  }
  return null;
}

function walkSiblings(state: State, forwards: boolean): Node | null {
  const [inwards, onwards] = forwards ? ([FIRST, NEXT] as const) : ([LAST, PREVIOUS] as const);
  let node: Node | null = state.node;
  if (node === state.root) return null;
  do {
    for (let sibling: Node | null = node[onwards]; sibling !== null;) {
      node = sibling;
      const verdict = judge(state, node);
      if (verdict === ACCEPT) return (state.node = node);
      sibling = (verdict === REJECT ? null : node[inwards]) ?? node[onwards];
    }
    node = node[PARENT];
  } while (node !== null && node !== state.root && judge(state, node) !== ACCEPT);
  return null;
}

export class TreeWalker {
  declare [STATE]: State;

  constructor() {
    illegalConstructor();
  }
  get currentNode(): Node {
    return this[STATE].node;
  }
  set currentNode(node: Node) {
    this[STATE].node = toNode(node);
  }
  parentNode(): Node | null {
    const state = this[STATE];
    for (let node: Node | null = state.node; node !== null && node !== state.root;) {
      node = node[PARENT];
      if (node !== null && judge(state, node) === ACCEPT) return (state.node = node);
    }
    return null;
  }
  firstChild(): Node | null {
    return walkChildren(this[STATE], true);
  }
  lastChild(): Node | null {
    return walkChildren(this[STATE], false);
  }
  previousSibling(): Node | null {
    return walkSiblings(this[STATE], false);
  }
  nextSibling(): Node | null {
    return walkSiblings(this[STATE], true);
  }
  previousNode(): Node | null {
    const state = this[STATE];
    for (let node: Node | null = state.node; node !== state.root;) {
      const sibling: Node | null = node[PREVIOUS];
      node = sibling ?? node[PARENT];
      if (node === null) return null;
      let verdict = judge(state, node);
      while (sibling !== null && verdict !== REJECT && node[LAST] !== null) verdict = judge(state, (node = node[LAST]));
      if (verdict === ACCEPT) return (state.node = node);
    }
    return null;
  }
  nextNode(): Node | null {
    const state = this[STATE];
    for (let node = following(state.node, state.root); node !== null;) {
      const verdict = judge(state, node);
      if (verdict === ACCEPT) return (state.node = node);
      node = following(node, state.root, verdict !== REJECT);
    }
    return null;
  }
}
defineInterfaces(NodeIterator, TreeWalker);
include(Traverser, NodeIterator, TreeWalker);

function startAt(root: Node, whatToShow: unknown, filter: unknown): State {
  if (filter !== null && !isObject(filter)) throw new TypeError('the filter is not an object');
  return { root, whatToShow: toUnsignedLong(whatToShow), filter, active: false, node: root, beforeNode: true };
}

export function createNodeIterator(root: Node, whatToShow: unknown, filter: unknown): NodeIterator {
  const iterator = allocate(NodeIterator);
  iterators.add((iterator[STATE] = startAt(root, whatToShow, filter)));
  return iterator;
}

export function createTreeWalker(root: Node, whatToShow: unknown, filter: unknown): TreeWalker {
  const walker = allocate(TreeWalker);
  walker[STATE] = startAt(root, whatToShow, filter);
  return walker;
}
