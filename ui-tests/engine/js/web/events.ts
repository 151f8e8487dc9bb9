/** The events of the APIs in this folder. */

import { Event, type EventInit } from '../dom/event-target';
import { toDictionary } from '../idl/convert';
import { defineAttribute, defineInterface } from '../idl/interface';

type EventClass<Fields> = new (type: string, init?: EventInit & Partial<Fields>) => Event & Readonly<Fields>;

/** A kind of event with read-only fields. A field's default also gives its type. */
function eventWith<Fields extends Record<string, unknown>>(name: string, defaults: Fields): EventClass<Fields> {
  class Kind extends Event {
    #fields: Record<string, unknown> = {};

    constructor(type: string, init?: EventInit) {
      super(type, init);
      const given: Record<string, unknown> = toDictionary(init);
      for (const [key, fallback] of Object.entries(defaults)) {
        const value = given[key] ?? fallback;
        this.#fields[key] = fallback === null ? value : (Object(fallback).constructor(value) as unknown);
      }
    }
    static {
      for (const key in defaults) {
        defineAttribute(this, key, function (this: Kind) {
          return this.#fields[key];
        });
      }
    }
  }
  defineInterface(Object.defineProperty(Kind, 'name', { value: name }));
  return Kind as unknown as EventClass<Fields>;
}

const anything = null as unknown;

export const ProgressEvent = eventWith('ProgressEvent', { lengthComputable: false, loaded: 0, total: 0 });
export const CloseEvent = eventWith('CloseEvent', { wasClean: false, code: 0, reason: '' });
export const ClipboardEvent = eventWith('ClipboardEvent', { clipboardData: anything });
export const PageTransitionEvent = eventWith('PageTransitionEvent', { persisted: false });
export const StorageEvent = eventWith('StorageEvent', {
  key: anything,
  oldValue: anything,
  newValue: anything,
  url: '',
  storageArea: anything,
});

export function progressEvent(type: string, loaded: number, total: number): Event {
  return new ProgressEvent(type, { lengthComputable: total > 0, loaded, total });
}
