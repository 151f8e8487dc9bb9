/** Makes the kinds of event that are their parent plus some read-only fields. */

import { requireArguments, toDictionary } from '../idl/convert';
import { defineAttribute, defineInterface, toInterface } from '../idl/interface';
import { type Event, STATE } from './event';
import { EventTarget } from './event-target';

export type EventClass<Instance, Init> = (new (type: string, init?: Init | null) => Instance) & { prototype: Instance };

export const FIELDS = Symbol('fields');
export type WithFields = Event & { [FIELDS]: Record<string, unknown> };

/** A field is converted to the type of its default. */
function convert(name: string, value: unknown, fallback: unknown): unknown {
  if (value === undefined) return fallback;
  if (typeof fallback === 'number') return Number(value) || 0;
  if (typeof fallback === 'string') return `${value}`;
  if (typeof fallback === 'boolean') return Boolean(value);
  return value !== null && (name === 'view' || name === 'relatedTarget' || name === 'submitter')
    ? toInterface(value, EventTarget)
    : value;
}

function setField(event: Event, name: string, value: unknown, fallback: unknown): void {
  const converted = convert(name, value, fallback);
  if (name === 'relatedTarget') event[STATE].related = converted as EventTarget | null;
  else (event as WithFields)[FIELDS][name] = converted;
}

export function defineEvent<Instance extends Event, Init, Fields extends object>(
  name: string,
  Parent: EventClass<Instance, Init>,
  defaults: Fields,
  constants?: Record<string, number>,
): EventClass<Instance & Fields, Init & Partial<Fields>> {
  const keys = Object.keys(defaults);
  const fallbacks = defaults as Record<string, unknown>;
  const Child = class extends (Parent as unknown as EventClass<WithFields, Init>) {
    constructor(type: string, init: Init | null = null) {
      if (type === undefined) requireArguments(arguments.length, 1);
      super(type, init);
      this[FIELDS] ??= {};
      const given = toDictionary(init as Record<string, unknown> | null);
      for (let index = 0; index < keys.length; index++) {
        const value = given[keys[index]];
        if (value !== undefined) setField(this, keys[index], value, fallbacks[keys[index]]);
      }
    }
  };
  Object.defineProperty(Child, 'name', { value: name });
  for (const key of keys) {
    defineAttribute(Child, key, function () {
      if (key === 'relatedTarget') return this[STATE].related;
      return key in this[FIELDS] ? this[FIELDS][key] : fallbacks[key];
    });
  }
  defineInterface(Child, constants);
  return Child as unknown as EventClass<Instance & Fields, Init & Partial<Fields>>;
}

/** Defines a legacy `init...Event` method, whose arguments after those of `initEvent` are these fields. */
export function defineInitializer(type: EventClass<Event, never>, method: string, fields: string): void {
  const names = fields.split(' ');
  function initialize(this: Event, ...args: unknown[]): void {
    requireArguments(args.length, 1);
    if (this[STATE].dispatching) return;
    this.initEvent(args[0] as string, args[1] as boolean, args[2] as boolean);
    const blank = new type('');
    names.forEach((name, index) => setField(this, name, args[index + 3], Reflect.get(blank, name)));
  }
  Object.defineProperty(initialize, 'length', { value: 1 });
  Reflect.set(type.prototype, method, initialize);
}
