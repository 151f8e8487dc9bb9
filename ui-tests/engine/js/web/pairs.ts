/** Lists of names and values, as `URLSearchParams` and `Headers` take and give them. */

import { toCallback, toSequence, toUSVString } from '../idl/convert';
import type { Interface } from '../idl/interface';

export type Pair = [string, string];

/** From a sequence of pairs, or from a record. */
export function toPairs(init: object): Pair[] {
  if ((init as Partial<Iterable<unknown>>)[Symbol.iterator] === undefined) {
    return [...new Map(Object.entries(init).map(([name, value]) => [toUSVString(name), toUSVString(value)]))];
  }
  return toSequence(init, (item) => {
    const pair = toSequence(item, toUSVString);
    if (pair.length !== 2) throw new TypeError('each item must be a name and a value');
    return pair as Pair;
  });
}

/** Makes an interface `iterable<string, string>`. An iterator sees the changes that are made while it runs. */
export function definePairIterator<T>(type: Interface<T>, pairsOf: (list: T) => Pair[]): void {
  function* walk<Item>(list: T, pick: (pair: Pair) => Item): Generator<Item> {
    for (let index = 0; index < pairsOf(list).length; index++) yield pick(pairsOf(list)[index]);
  }
  const members = {
    entries(this: T): Iterator<Pair> {
      return walk(this, (pair): Pair => [...pair]);
    },
    keys(this: T): Iterator<string> {
      return walk(this, ([name]) => name);
    },
    values(this: T): Iterator<string> {
      return walk(this, ([, value]) => value);
    },
    forEach(this: T, callback: (value: string, name: string, list: T) => void, self?: unknown): void {
      toCallback(callback);
      for (const [name, value] of walk(this, (pair) => pair)) callback.call(self, value, name, this);
    },
  };
  Object.assign(type.prototype as object, members);
  Object.defineProperty(type.prototype, Symbol.iterator, {
    value: members.entries,
    writable: true,
    configurable: true,
  });
}
