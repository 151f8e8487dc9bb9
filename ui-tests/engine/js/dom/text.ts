/** The algorithms that change text: https://dom.spec.whatwg.org/#concept-cd-replace */

import { fail } from '../idl/convert';
import type { CharacterData, Text } from './character-data';
import { preInsert, remove } from './mutation';
import { observation } from './mutation-records';
import type { Node } from './node';
import { CREATE_TEXT, DATA, DOCUMENT, NEXT, ON_CHILDREN, PARENT, TYPE } from './slots';
import { notify, steps } from './steps';
import { following, TEXT_NODE, versions } from './tree';

export function checkOffset(offset: number, length: number): void {
  if (offset > length) fail('IndexSizeError', `the offset ${offset} is larger than the length, ${length}`);
}

function store(node: CharacterData, data: string, offset: number, removed: number, added: number): void {
  if (observation.active) observation.data(node, node[DATA]);
  node[DATA] = data;
  versions.any++;
  notify(steps.dataReplaced, node, offset, removed, added);
  node[PARENT]?.[ON_CHILDREN]?.();
}

export function setData(node: CharacterData, data: string): void {
  store(node, data, 0, node[DATA].length, data.length);
}

export function replaceData(node: CharacterData, offset: number, count: number, data: string): void {
  const old = node[DATA];
  checkOffset(offset, old.length);
  const removed = Math.min(count, old.length - offset);
  store(node, old.slice(0, offset) + data + old.slice(offset + removed), offset, removed, data.length);
}

/** https://dom.spec.whatwg.org/#concept-text-split */
export function splitText(node: Text, offset: number): Text {
  checkOffset(offset, node[DATA].length);
  const rest = node[DOCUMENT][CREATE_TEXT](node[DATA].slice(offset));
  if (node[PARENT] !== null) {
    preInsert(rest, node[PARENT], node[NEXT]);
    notify(steps.textMoved, node, offset, rest, 0);
  }
  replaceData(node, offset, Infinity, '');
  return rest;
}

function mergeFollowing(node: Text): void {
  const run: Text[] = [];
  for (let next = node[NEXT]; next?.[TYPE] === TEXT_NODE; next = next[NEXT]) run.push(next as Text);
  if (run.length === 0) return;
  let length = node[DATA].length;
  replaceData(node, length, 0, run.map((each) => each[DATA]).join(''));
  for (const merged of run) {
    notify(steps.textMoved, merged, -1, node, length);
    length += merged[DATA].length;
  }
  for (const merged of run) remove(merged);
}

/** https://dom.spec.whatwg.org/#dom-node-normalize */
export function normalize(root: Node): void {
  let node = following(root, root);
  while (node !== null) {
    const text = node[TYPE] === TEXT_NODE ? (node as Text) : null;
    const isEmpty = text?.[DATA] === '';
    if (text && !isEmpty) mergeFollowing(text);
    node = following(node, root);
    if (isEmpty) remove(text);
  }
}
