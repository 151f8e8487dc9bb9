/** `MutationObserver`. */

import { invoke } from '../loop/callbacks';
import type { Node } from './node';

interface ObserveOptions {
  childList?: boolean;
  attributes?: boolean;
  characterData?: boolean;
  subtree?: boolean;
  attributeOldValue?: boolean;
  characterDataOldValue?: boolean;
  attributeFilter?: string[];
}

export class MutationRecord {
  declare type: 'childList' | 'attributes' | 'characterData';
  declare target: Node;
  addedNodes: Node[] = [];
  removedNodes: Node[] = [];
  previousSibling: Node | null = null;
  nextSibling: Node | null = null;
  attributeName: string | null = null;
  attributeNamespace = null;
  oldValue: string | null = null;
}

type Change = Pick<MutationRecord, 'type' | 'target'> & Partial<MutationRecord>;
type Callback = (records: MutationRecord[], observer: MutationObserver) => void;

/** The observers that watch something. While it is empty, mutations skip their records altogether. */
export const mutationObservers = new Set<MutationObserver>();

export class MutationObserver {
  _callback: Callback;
  _targets = new WeakMap<Node, ObserveOptions>();
  _records: MutationRecord[] = [];

  constructor(callback: Callback) {
    this._callback = callback;
  }

  observe(target: Node, options: ObserveOptions = {}): void {
    const attributes = options.attributes ?? Boolean(options.attributeOldValue || options.attributeFilter);
    const characterData = options.characterData ?? Boolean(options.characterDataOldValue);
    if (!options.childList && !attributes && !characterData) {
      throw new TypeError('observe needs one of childList, attributes and characterData');
    }
    this._targets.set(target, { ...options, attributes, characterData });
    mutationObservers.add(this);
  }

  disconnect(): void {
    this._targets = new WeakMap();
    this._records = [];
    mutationObservers.delete(this);
  }

  takeRecords(): MutationRecord[] {
    return this._records.splice(0);
  }
}

function interest(observer: MutationObserver, change: Change): ObserveOptions | undefined {
  for (let node: Node | null = change.target; node; node = node.parentNode) {
    const options = observer._targets.get(node);
    if (!options?.[change.type] || (node !== change.target && !options.subtree)) continue;
    if (change.type !== 'attributes' || (options.attributeFilter?.includes(change.attributeName!) ?? true))
      return options;
  }
  return undefined;
}

function deliver(observer: MutationObserver): void {
  const records = observer.takeRecords();
  if (records.length > 0) invoke(() => observer._callback(records, observer));
}

export function recordMutation(change: Change): void {
  for (const observer of mutationObservers) {
    const options = interest(observer, change);
    if (!options) continue;
    const record = Object.assign(new MutationRecord(), change);
    if (!(change.type === 'attributes' ? options.attributeOldValue : options.characterDataOldValue))
      record.oldValue = null;
    if (observer._records.push(record) === 1) queueMicrotask(() => deliver(observer));
  }
}
