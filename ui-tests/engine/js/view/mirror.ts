/**
 * Keeps the layout engine's copy of the page's flat tree. What is inserted is copied only when style or layout is next
 * needed, and a node that leaves the page loses its copy then, whatever the garbage collector does.
 */

import { type Attribute, attribute } from '../dom/attributes';
import type { CharacterData } from '../dom/character-data';
import type { Element } from '../dom/element';
import { flatChildren } from '../dom/flat-tree';
import { XLINK } from '../dom/names';
import type { Node } from '../dom/node';
import { ATTRIBUTES, DATA, FIRST, HOST, LOCAL_NAME, NAMESPACE, NEXT, PARENT, SCOPE, SHADOW, TYPE } from '../dom/slots';
import { childrenOf, ELEMENT_NODE, htmlName, isShadowRoot, TEXT_NODE } from '../dom/tree';
import { reportError } from '../loop/callbacks';
import { type Handle, NONE, native } from '../native';
import { layoutState } from './flush';

export const HANDLE = Symbol('handle');
/** The nodes that are copied as a slot's children. */
const SHOWN = Symbol('shown');

/** Declarations that only the copy has, after the element's own, by what added them. */
const ADDED_STYLE = Symbol('added style');

declare module '../dom/node' {
  interface Node {
    [HANDLE]: Handle;
    [SHOWN]?: Node[];
    [ADDED_STYLE]?: Record<string, string>;
  }
}

/** Layout recurses over the tree, so its depth must be bounded. Browsers' parsers stop at half of this. */
const MAX_DEPTH = 1024;
/** The engine would act on their children, or never shows them. */
const CHILDLESS = new Set(['style', 'script', 'textarea', 'noscript', 'iframe']);
/** By element, the attributes that the engine would load a file for. */
const WITHHELD = new Map([
  ['link', ['href']],
  ['iframe', ['src', 'srcdoc']],
  ['canvas', ['src']],
]);

const nodes: (Node | undefined)[] = [];
/** The roots of what has been inserted since the last pass. */
let inserted: Node[] = [];
/** The copies that are to be dropped, by their parent. */
const removed = new Map<Node, Handle[]>();
const staleSlots = new Set<Element>();
const scopeNumbers = new WeakMap<Node, number>();
let scopes = 0;

export const mirrorSteps = {
  /** By local name, what else there is to do when an element is copied or one of its attributes changes. */
  copied: new Map<string, (element: Element) => void>(),
};

export function invalidate(): void {
  layoutState.dirty = true;
}

export function nodeOf(handle: Handle): Node | null {
  return nodes[handle] ?? null;
}

export function bind(node: Node, handle: Handle): void {
  node[HANDLE] = handle;
  nodes[handle] = node;
}

/** The number by which the engine tells a shadow tree's elements and sheets from the document's, which have 0. */
export function scopeNumber(scope: Node): number {
  if (!isShadowRoot(scope)) return 0;
  if (!scopeNumbers.has(scope)) scopeNumbers.set(scope, ++scopes);
  return scopeNumbers.get(scope)!;
}

/** Lets the engine start afresh, which frees what it remembers of nodes that are gone. Layout must be up to date. */
export function renewMirror(): void {
  const [moves, before] = [native.renew(), nodes.splice(0)];
  for (let index = 0; index < moves.length; index += 2) {
    const node = before[moves[index]];
    if (node) bind(node, moves[index + 1]);
  }
}

function engineName({ namespace, name }: Attribute): string {
  return namespace === XLINK ? 'xlink:href' : name.toWellFormed();
}

function engineValue(element: Element, name: string, value: string): string | null {
  const tag = element[LOCAL_NAME];
  if (WITHHELD.get(tag)?.includes(name) || (name === 'style' && element[ADDED_STYLE] !== undefined)) return null;
  return value.toWellFormed();
}

function fullStyle(element: Element): string {
  return [attribute(element, 'style') ?? '', ...Object.values(element[ADDED_STYLE]!)].join(';').toWellFormed();
}

const isCopied = ({ namespace, localName }: Attribute): boolean => namespace !== XLINK || localName === 'href';

/** A copy of one node without its children, or `NONE` for a kind that is not drawn. */
export function createCopy(node: Node, parent: Handle): Handle {
  if (node[TYPE] === TEXT_NODE) return native.createText(parent, (node as CharacterData)[DATA].toWellFormed());
  if (node[TYPE] !== ELEMENT_NODE) return NONE;
  const element = node as Element;
  const all = element[ATTRIBUTES];
  const pairs: string[] = [];
  for (let index = 0; index < all.length; index++) {
    const each = all[index];
    const value = isCopied(each) ? engineValue(element, each.name, each.value) : null;
    if (value !== null) pairs.push(engineName(each), value);
  }
  if (element[ADDED_STYLE] !== undefined) pairs.push('style', fullStyle(element));
  const scope = element[SCOPE];
  if (scope !== null && isShadowRoot(scope)) pairs.push('tt-scope', `${scopeNumber(scope)}`);
  if (element[SHADOW] !== null) pairs.push('tt-host', `${scopeNumber(element[SHADOW])}`);
  return native.createElement(parent, element[NAMESPACE] ?? '', element[LOCAL_NAME].toWellFormed(), pairs);
}

function build(node: Node, parent: Handle, depth: number): Handle {
  if (depth > MAX_DEPTH) {
    reportError(new RangeError(`elements are nested more than ${MAX_DEPTH} deep`));
    return NONE;
  }
  const handle = createCopy(node, parent);
  if (handle === NONE) return NONE;
  node[HANDLE] = handle;
  nodes[handle] = node;
  if (node[TYPE] !== ELEMENT_NODE) return handle;
  const element = node as Element;
  const name = element[LOCAL_NAME];
  mirrorSteps.copied.get(name)?.(element);
  if (name === 'slot') {
    for (const child of (element[SHOWN] = flatChildren(element))) build(child, handle, depth + 1);
  } else if (!CHILDLESS.has(name)) {
    for (let child = (element[SHADOW] ?? element)[FIRST]; child !== null; child = child[NEXT]) {
      build(child, handle, depth + 1);
    }
  }
  return handle;
}

function forget(node: Node): void {
  if (node[HANDLE] === NONE) return;
  nodes[node[HANDLE]] = undefined;
  node[HANDLE] = NONE;
  if (node[TYPE] !== ELEMENT_NODE) return;
  if (removed.size > 0) removed.delete(node);
  if (node[SHOWN] !== undefined) return node[SHOWN].splice(0).forEach(forget);
  for (let child = ((node as Element)[SHADOW] ?? node)[FIRST]; child !== null; child = child[NEXT]) forget(child);
}

function dropNow(node: Node): void {
  if (node[HANDLE] === NONE) return;
  native.drop(node[HANDLE]);
  forget(node);
}

/** The node whose copy holds the copies of a parent's children. Null where a slot decides that. */
function holderFor(parent: Node): Node | null {
  if (isShadowRoot(parent)) return parent[HOST];
  return (parent as Element)[SHADOW] || parent[SHOWN] !== undefined ? null : parent;
}

export function nodeInserted(node: Node, parent: Node): void {
  if (parent[SCOPE] === null) return;
  const holder = holderFor(parent);
  if (holder === null) return flatTreeChanged(parent as Element);
  if (holder[HANDLE] === NONE || CHILDLESS.has((holder as Element)[LOCAL_NAME])) return;
  inserted.push(node);
  layoutState.dirty = true;
}

export function nodeRemoved(node: Node, parent: Node): void {
  if (node[HANDLE] === NONE) return;
  layoutState.dirty = true;
  const holder = holderFor(parent);
  if (holder === null) {
    dropNow(node);
    return flatTreeChanged(parent as Element);
  }
  if (!removed.get(holder)?.push(node[HANDLE])) removed.set(holder, [node[HANDLE]]);
  forget(node);
}

export function flatTreeChanged(element: Element): void {
  if (element[HANDLE] === NONE) return;
  layoutState.dirty = true;
  if (element[SHOWN] !== undefined) return void staleSlots.add(element);
  const shadow = element[SHADOW];
  if (shadow === null || shadow[FIRST] !== null) return;
  for (const child of childrenOf(element)) dropNow(child);
  mirrorAttribute(element, 'tt-host', `${scopeNumber(shadow)}`);
}

export function attributeChanged(element: Element, changed: Attribute, _old: unknown, value: string | null): void {
  if (element[HANDLE] === NONE || !isCopied(changed)) return;
  if (changed.name === 'style' && element[ADDED_STYLE] !== undefined)
    return mirrorAttribute(element, 'style', fullStyle(element));
  native.setAttribute(
    element[HANDLE],
    engineName(changed),
    value === null ? null : engineValue(element, changed.name, value),
  );
  mirrorSteps.copied.get(element[LOCAL_NAME])?.(element);
  layoutState.dirty = true;
}

export function dataChanged(node: CharacterData): void {
  if (node[HANDLE] === NONE) return;
  native.setText(node[HANDLE], node[DATA].toWellFormed());
  layoutState.dirty = true;
}

/** Sets an attribute on the copy alone. */
export function mirrorAttribute(element: Element, name: string, value: string | null): void {
  if (element[HANDLE] === NONE) return;
  native.setAttribute(element[HANDLE], name, value === null ? null : value.toWellFormed());
  layoutState.dirty = true;
}

/** Gives the copy declarations that the element's `style` attribute does not have. Those of one `source` replace each other. */
export function setAddedStyle(element: Element, source: string, declarations: string): void {
  if ((element[ADDED_STYLE]?.[source] ?? '') === declarations) return;
  (element[ADDED_STYLE] ??= {})[source] = declarations;
  mirrorAttribute(element, 'style', fullStyle(element));
}

function dropRemoved(): void {
  for (const [holder, handles] of removed) {
    let kept = ((holder as Element)[SHADOW] ?? holder)[FIRST];
    while (kept !== null && kept[HANDLE] === NONE) kept = kept[NEXT];
    if (kept === null && handles.length > 1) native.dropChildren(holder[HANDLE]);
    else for (const handle of handles) native.drop(handle);
  }
  removed.clear();
}

function depthOf(start: Node): number {
  let depth = 0;
  for (let node: Node | null | undefined = start; node; node = node[PARENT] ?? Reflect.get(node, HOST)) depth++;
  return depth;
}

function insertCopy(node: Node, holder: Node, before: Handle, depth: number): void {
  const handle = build(node, NONE, depth);
  if (handle !== NONE) native.insert(holder[HANDLE], handle, before);
}

/** Copies a node together with the new siblings that follow it, so that a long run of them is passed only once. */
function copyRun(first: Node): void {
  const holder = first[PARENT] && holderFor(first[PARENT]);
  const isDrawn = first[TYPE] === ELEMENT_NODE || first[TYPE] === TEXT_NODE;
  if (!isDrawn || !holder || holder[HANDLE] === NONE || CHILDLESS.has(htmlName(holder))) return;
  let end: Node | null = first;
  while (end !== null && end[HANDLE] === NONE) end = end[NEXT];
  const depth = depthOf(holder);
  for (let node = first; node !== end; node = node[NEXT]!) insertCopy(node, holder, end?.[HANDLE] ?? NONE, depth);
}

/** Drops what a slot no longer shows, and what it shows in another order. */
function emptySlot(slot: Element): void {
  const wanted = new Map(flatChildren(slot).map((node, index) => [node, index]));
  let last = -1;
  for (const node of slot[SHOWN]!) {
    const index = wanted.get(node) ?? -1;
    if (index <= last) dropNow(node);
    else if (node[HANDLE] !== NONE) last = index;
  }
  slot[SHOWN] = slot[SHOWN]!.filter((node) => node[HANDLE] !== NONE);
}

function fillSlot(slot: Element): void {
  const shown = (slot[SHOWN] = flatChildren(slot));
  const depth = depthOf(slot);
  let waiting: Node[] = [];
  for (const node of [...shown, null]) {
    if (node !== null && node[HANDLE] === NONE) {
      waiting.push(node);
      continue;
    }
    for (const each of waiting) insertCopy(each, slot, node?.[HANDLE] ?? NONE, depth);
    waiting = [];
  }
}

/** Brings the copy up to date. Everything is dropped before anything is made, as a node may have moved. */
export function syncTree(): void {
  if (removed.size > 0) dropRemoved();
  const slots = [...staleSlots];
  staleSlots.clear();
  for (const slot of slots) if (slot[HANDLE] !== NONE) emptySlot(slot);
  const roots = inserted;
  inserted = [];
  for (const slot of slots) if (slot[HANDLE] !== NONE) fillSlot(slot);
  for (let index = 0; index < roots.length; index++) if (roots[index][HANDLE] === NONE) copyRun(roots[index]);
}
