/** https://dom.spec.whatwg.org/#mutation-observers */

import { toCallback, toDictionary, toDOMString, toSequence } from '../idl/convert';
import { allocate, defineAttribute, defineInterfaces, illegalConstructor, words } from '../idl/interface';
import { invoke } from '../loop/callbacks';
import { staticNodeList } from './collections';
import type { Element } from './element';
import { Event, fire } from './event-target';
import { observation } from './mutation-records';
import type { Node } from './node';
import { OBSERVERS, PARENT } from './slots';
import { steps } from './steps';
import { toNode } from './tree';

interface Options {
  childList?: boolean;
  attributes?: boolean;
  characterData?: boolean;
  subtree?: boolean;
  attributeOldValue?: boolean;
  characterDataOldValue?: boolean;
  attributeFilter?: string[];
}

interface Observer {
  order: number;
  deliver(records: MutationRecord[]): void;
  records: MutationRecord[];
  /** Goes up with `disconnect`, which so ends all registrations without holding on to their nodes. */
  epoch: number;
  transient: Node[];
}

export interface Registration {
  observer: Observer;
  epoch: number;
  options: Options;
  /** Set on one that follows a removed subtree until the next delivery. */
  source?: Registration;
}

interface Change {
  type: 'attributes' | 'characterData' | 'childList';
  target: Node;
  added?: Node[];
  removed?: Node[];
  previousSibling?: Node | null;
  nextSibling?: Node | null;
  attributeName?: string;
  attributeNamespace?: string | null;
  oldValue?: string | null;
}

const STATE = Symbol('state');
const pending = new Set<Observer>();
const signalledSlots = new Set<Element>();
let queued = false;
let made = 0;

export class MutationRecord {
  declare [STATE]: Change & { addedNodes?: unknown; removedNodes?: unknown };

  constructor() {
    illegalConstructor();
  }
  get addedNodes(): unknown {
    return (this[STATE].addedNodes ??= staticNodeList(this[STATE].added ?? []));
  }
  get removedNodes(): unknown {
    return (this[STATE].removedNodes ??= staticNodeList(this[STATE].removed ?? []));
  }
}
for (const name of words('type target previousSibling nextSibling attributeName attributeNamespace oldValue')) {
  defineAttribute(MutationRecord, name, function () {
    return this[STATE][name as keyof Change] ?? null;
  });
}

const isCurrent = ({ observer, epoch }: Registration): boolean => observer.epoch === epoch;

function keep(node: Node, test: (registration: Registration) => boolean): void {
  node[OBSERVERS] = node[OBSERVERS]?.filter((each) => isCurrent(each) && test(each));
}

/** https://dom.spec.whatwg.org/#notify-mutation-observers */
function notifyObservers(): void {
  queued = false;
  const [observers, slots] = [[...pending].sort((a, b) => a.order - b.order), [...signalledSlots]];
  pending.clear();
  signalledSlots.clear();
  for (const observer of observers) {
    const records = observer.records.splice(0);
    for (const node of observer.transient.splice(0)) keep(node, (each) => !each.source || each.observer !== observer);
    if (records.length > 0) invoke(() => observer.deliver(records));
  }
  for (const slot of slots) fire(slot, new Event('slotchange', { bubbles: true }));
}

function queueNotification(): void {
  if (!queued) void Promise.resolve().then(notifyObservers);
  queued = true;
}

export function signalSlotChange(slot: Element): void {
  signalledSlots.add(slot);
  queueNotification();
}

function wants({ options }: Registration, change: Change, isTarget: boolean): boolean {
  if (!options[change.type] || !(isTarget || options.subtree)) return false;
  const filter = change.type === 'attributes' && options.attributeFilter;
  return !filter || (change.attributeNamespace === null && filter.includes(change.attributeName!));
}

/** https://dom.spec.whatwg.org/#queue-a-mutation-record */
function queueRecord(change: Change): void {
  let interested: Map<Observer, boolean> | undefined;
  for (let node: Node | null = change.target; node !== null; node = node[PARENT]) {
    if (node[OBSERVERS] === undefined) continue;
    for (const registration of node[OBSERVERS]) {
      if (!isCurrent(registration) || !wants(registration, change, node === change.target)) continue;
      const { observer, options } = registration;
      const keepsOld = change.type === 'attributes' ? options.attributeOldValue : options.characterDataOldValue;
      (interested ??= new Map()).set(observer, interested.get(observer) || Boolean(keepsOld));
    }
  }
  interested?.forEach((keepsOld, observer) => {
    const record = allocate(MutationRecord);
    record[STATE] = { ...change, oldValue: keepsOld ? change.oldValue : null };
    observer.records.push(record);
    pending.add(observer);
    queueNotification();
  });
}

function followRemoved(node: Node, parent: Node): void {
  for (let ancestor: Node | null = parent; ancestor !== null; ancestor = ancestor[PARENT]) {
    if (ancestor[OBSERVERS] === undefined) continue;
    for (const source of ancestor[OBSERVERS]) {
      if (!source.options.subtree || !isCurrent(source)) continue;
      (node[OBSERVERS] ??= []).push({ ...source, source });
      source.observer.transient.push(node);
      pending.add(source.observer);
      queueNotification();
    }
  }
}

function startObservation(): void {
  if (observation.active) return;
  observation.active = true;
  observation.attribute = (target, { localName, namespace }, oldValue) =>
    queueRecord({ type: 'attributes', target, attributeName: localName, attributeNamespace: namespace, oldValue });
  observation.data = (target, oldValue) => queueRecord({ type: 'characterData', target, oldValue });
  observation.children = (target, added, removed, previousSibling, nextSibling) =>
    queueRecord({ type: 'childList', target, added, removed, previousSibling, nextSibling });
  steps.removed.push(followRemoved);
}

function toOptions(given: Options | undefined): Options {
  const { attributeFilter, attributeOldValue, characterDataOldValue, ...rest } = read(toDictionary(given));
  const attributes = rest.attributes ?? (attributeOldValue !== undefined || attributeFilter !== undefined);
  const characterData = rest.characterData ?? characterDataOldValue !== undefined;
  if (!rest.childList && !attributes && !characterData) {
    throw new TypeError('observe needs one of childList, attributes and characterData');
  }
  if ((!attributes && (attributeOldValue || attributeFilter)) || (!characterData && characterDataOldValue)) {
    throw new TypeError('the options ask for details of changes that they do not observe');
  }
  return { ...rest, attributes, characterData, attributeFilter, attributeOldValue, characterDataOldValue };
}

function read(given: Options): Options {
  const { attributeFilter: filter, attributeOldValue, attributes, characterData, characterDataOldValue } = given;
  const attributeFilter = filter === undefined ? undefined : toSequence(filter, toDOMString);
  const { childList, subtree } = given;
  return { attributeFilter, attributeOldValue, attributes, characterData, characterDataOldValue, childList, subtree };
}

export class MutationObserver {
  readonly #observer: Observer;

  constructor(callback: (records: MutationRecord[], observer: MutationObserver) => void) {
    toCallback(callback);
    const deliver = (records: MutationRecord[]): void => callback.call(this, records, this);
    this.#observer = { order: made++, deliver, records: [], epoch: 0, transient: [] };
  }
  observe(target: Node, given: Options = {}): void {
    const [node, options, observer] = [toNode(target), toOptions(given), this.#observer];
    startObservation();
    keep(node, () => true);
    const known = node[OBSERVERS]?.find((each) => each.observer === observer && !each.source);
    if (!known) return void (node[OBSERVERS] ??= []).push({ observer, epoch: observer.epoch, options });
    for (const removed of observer.transient) keep(removed, (each) => each.source !== known);
    known.options = options;
  }
  disconnect(): void {
    this.#observer.epoch++;
    this.#observer.records = [];
  }
  takeRecords(): MutationRecord[] {
    return this.#observer.records.splice(0);
  }
}
defineInterfaces(MutationRecord, MutationObserver);
