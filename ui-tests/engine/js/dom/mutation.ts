/** The algorithms that change a tree: https://dom.spec.whatwg.org/#mutation-algorithms */

import { attribute, NO_ATTRIBUTES } from './attributes';
import type { Document } from './document';
import type { Element } from './element';
import { addId, removeId, touchElement } from './indexes';
import { observation } from './mutation-records';
import type { Node } from './node';
import { customization, enqueueCallback, outsideReactions, runReactions } from './reactions';
import { AFTER_CONNECT, ATTRIBUTES, CHILD_COUNT, CHILDREN_VERSION, CREATE_TEXT, CUSTOM, DOCUMENT } from './slots';
import { ELEMENT_COUNT, FIRST, LAST, NEXT, ON_ADOPT, ON_CHILDREN, ON_CONNECT, ON_DISCONNECT, ON_INSERT } from './slots';
import { ON_REMOVE, PARENT, PREVIOUS, SCOPE, SHADOW, TYPE } from './slots';
import { notify, steps } from './steps';
import { childrenOf, DOCUMENT_FRAGMENT_NODE, ELEMENT_NODE, following, isElement, noteChanged, versions } from './tree';
import { walkShadowIncluding } from './tree';
import { ensureInsertable } from './validity';

function count(parent: Node, child: Node, change: number): void {
  parent[CHILD_COUNT] += change;
  parent[CHILDREN_VERSION] = ++versions.any;
  if (child[TYPE] !== ELEMENT_NODE) return;
  parent[ELEMENT_COUNT] += change;
  versions.elements++;
  versions.references++;
  noteChanged(child as Element);
}

function link(parent: Node, child: Node, before: Node | null): void {
  const previous = before === null ? parent[LAST] : before[PREVIOUS];
  child[PARENT] = parent;
  child[PREVIOUS] = previous;
  child[NEXT] = before;
  if (previous === null) parent[FIRST] = child;
  else previous[NEXT] = child;
  if (before === null) parent[LAST] = child;
  else before[PREVIOUS] = child;
  count(parent, child, 1);
}

function unlink(parent: Node, child: Node): void {
  const previous = child[PREVIOUS];
  const next = child[NEXT];
  if (previous === null) parent[FIRST] = next;
  else previous[NEXT] = next;
  if (next === null) parent[LAST] = previous;
  else next[PREVIOUS] = previous;
  child[PARENT] = child[PREVIOUS] = child[NEXT] = null;
  count(parent, child, -1);
}

/** Appends to a tree that is being made, which nothing can be watching yet. */
export function appendFresh(parent: Node, child: Node): void {
  link(parent, child, null);
  child[ON_INSERT]?.(parent);
}

/** The elements whose post-connection steps are due are added to `due`. */
function connect(root: Node, scope: Node, due: Element[]): void {
  for (let node: Node | null = root; node !== null; node = node[FIRST] ?? following(node, root, false)) {
    node[SCOPE] = scope;
    if (node[TYPE] !== ELEMENT_NODE) continue;
    const element = node as Element;
    const id = element[ATTRIBUTES] !== NO_ATTRIBUTES && attribute(element, 'id');
    if (id) addId(scope, id, element);
    touchElement(element);
    element[ON_CONNECT]?.();
    if (element[AFTER_CONNECT] !== undefined) due.push(element);
    const custom = element[CUSTOM];
    if (custom?.state === 'custom') enqueueCallback(element, 'connectedCallback');
    else if (custom !== undefined) customization.tryUpgrade(element);
    if (element[SHADOW] !== null) connect(element[SHADOW], element[SHADOW], due);
  }
}

function disconnect(root: Node): void {
  const scope = root[SCOPE]!;
  for (let node: Node | null = root; node !== null; node = node[FIRST] ?? following(node, root, false)) {
    node[SCOPE] = null;
    if (node[TYPE] !== ELEMENT_NODE) continue;
    const element = node as Element;
    const id = element[ATTRIBUTES] !== NO_ATTRIBUTES && attribute(element, 'id');
    if (id) removeId(scope, id, element);
    touchElement(element);
    element[ON_DISCONNECT]?.();
    if (element[CUSTOM]?.state === 'custom') enqueueCallback(element, 'disconnectedCallback');
    if (element[SHADOW] !== null) disconnect(element[SHADOW]);
  }
}

/** https://dom.spec.whatwg.org/#concept-node-remove */
export function remove(node: Node, silently = false): void {
  if (node[SCOPE] !== null) notify(steps.leaving, node, true);
  const parent = node[PARENT];
  if (parent === null) return;
  const previous = node[PREVIOUS];
  const next = node[NEXT];
  notify(steps.removing, node, parent);
  unlink(parent, node);
  if (node[SCOPE] !== null) disconnect(node);
  node[ON_REMOVE]?.(parent);
  notify(steps.removed, node, parent);
  if (observation.active && !silently) observation.children(parent, [], [node], previous, next);
  parent[ON_CHILDREN]?.();
}

/** https://dom.spec.whatwg.org/#concept-node-adopt */
export function adopt(node: Node, document: Document): void {
  const old = node[DOCUMENT];
  // A listener for the loss of focus may put the node somewhere else.
  while (node[PARENT] !== null) remove(node);
  if (old === document) return;
  walkShadowIncluding(node, (each) => {
    each[DOCUMENT] = document;
    if (!isElement(each)) return;
    for (const { node: attr } of each[ATTRIBUTES]) if (attr) attr[DOCUMENT] = document;
    if (each[CUSTOM]?.state === 'custom') enqueueCallback(each, 'adoptedCallback', [old, document]);
    each[ON_ADOPT]?.();
  });
}

/** Takes what is to be inserted from where it is: a fragment's children, or any other node. */
function takeNodes(node: Node, document: Document): Node[] {
  if (node[TYPE] !== DOCUMENT_FRAGMENT_NODE) {
    if (node[PARENT] !== null || node[DOCUMENT] !== document) adopt(node, document);
    return [node];
  }
  const nodes = childrenOf(node);
  for (const child of nodes) remove(child, true);
  if (observation.active && nodes.length > 0) observation.children(node, [], nodes, null, null);
  for (const child of nodes) adopt(child, document);
  return nodes;
}

/** https://dom.spec.whatwg.org/#concept-node-insert, for nodes that have no parent. */
function insert(nodes: Node[], parent: Node, child: Node | null, replaced?: Node[]): void {
  const before = child !== null && child[PARENT] === parent ? child : null;
  const previous = before === null ? parent[LAST] : before[PREVIOUS];
  const scope = parent[SCOPE];
  const due: Element[] = [];
  for (let index = 0; index < nodes.length; index++) {
    const node = nodes[index];
    link(parent, node, before);
    if (scope !== null) connect(node, scope, due);
    node[ON_INSERT]?.(parent);
    notify(steps.inserted, node, parent);
  }
  if (observation.active && (nodes.length > 0 || replaced?.length)) {
    observation.children(parent, nodes, replaced ?? [], previous, before);
  }
  if (nodes.length > 0) parent[ON_CHILDREN]?.();
  if (due.length > 0) afterConnection(due);
  runReactions();
}

/** The short way for what frameworks do most: building a tree before it is put on the page. */
function insertOutside<T extends Node>(node: T, parent: Node, child: Node | null): T {
  link(parent, node, child);
  node[ON_INSERT]?.(parent);
  notify(steps.inserted, node, parent);
  parent[ON_CHILDREN]?.();
  runReactions();
  return node;
}

function afterConnection(due: Element[]): void {
  for (const element of due) if (element[SCOPE] !== null) outsideReactions(() => element[AFTER_CONNECT]!());
}

/** https://dom.spec.whatwg.org/#concept-node-pre-insert */
export function preInsert<T extends Node>(node: T, parent: Node, child: Node | null): T {
  ensureInsertable(node, parent, child, false);
  const isNew = node[PARENT] === null && node[DOCUMENT] === parent[DOCUMENT] && node[TYPE] !== DOCUMENT_FRAGMENT_NODE;
  if (isNew && parent[SCOPE] === null && !observation.active) return insertOutside(node, parent, child);
  const before = child === node ? node[NEXT] : child;
  insert(takeNodes(node, parent[DOCUMENT]), parent, before);
  return node;
}

export function append<T extends Node>(parent: Node, node: T): T {
  return preInsert(node, parent, null);
}

/** Removes a node as a whole operation. */
export function detach(node: Node): void {
  remove(node);
  runReactions();
}

/** https://dom.spec.whatwg.org/#concept-node-replace */
export function replace(child: Node, node: Node, parent: Node): void {
  ensureInsertable(node, parent, child, true);
  const before = child[NEXT] === node ? node[NEXT] : child[NEXT];
  const nodes = takeNodes(node, parent[DOCUMENT]);
  const replaced = child[PARENT] === null ? [] : [child];
  remove(child, true);
  insert(nodes, parent, before, replaced);
}

/** https://dom.spec.whatwg.org/#concept-node-replace-all */
export function replaceAll(parent: Node, node: Node | null): void {
  const nodes = node === null ? [] : takeNodes(node, parent[DOCUMENT]);
  if (parent[FIRST] === null) return insert(nodes, parent, null);
  if (parent[SCOPE] !== null) notify(steps.leaving, parent, false);
  const replaced = childrenOf(parent);
  for (let index = 0; index < replaced.length; index++) remove(replaced[index], true);
  insert(nodes, parent, null, replaced);
}

export function replaceAllWithText(parent: Node, text: string): void {
  const node = text === '' ? null : parent[DOCUMENT][CREATE_TEXT](text);
  if (node && parent[FIRST] === null && parent[SCOPE] === null && !observation.active)
    insertOutside(node, parent, null);
  else replaceAll(parent, node);
}
