/** https://dom.spec.whatwg.org/#interface-eventtarget, and the `on...` properties of HTML. */

import { fail, isObject } from '../idl/convert';
import { defineInterface, toInterface, words } from '../idl/interface';
import { ACTIVATE, type Activation, CAPTURING_LISTENERS, dispatch, EVENT_PARENT, LISTENERS } from './dispatch';
import { Event, STATE } from './event';
import type { Node } from './node';
import { rootOf } from './tree';

export { ACTIVATE, type Activation, Event, EVENT_PARENT };
export type { EventInit } from './event';

type Callback = ((event: never) => unknown) | { handleEvent(event: never): unknown };
type Signal = EventTarget & { aborted: boolean };
type Options = boolean | { capture?: boolean; once?: boolean; passive?: boolean; signal?: Signal };

export interface Listener {
  callback: ((event: Event) => unknown) | { handleEvent(event: Event): unknown };
  once: boolean;
  passive: boolean;
}

/** By type, then by callback, in the order in which they were added. */
type Listeners = Map<string, Map<unknown, Listener>>;

/** Listeners for these are passive by default on the window and the top of the document. */
const SCROLL_BLOCKING = ['touchstart', 'touchmove', 'wheel', 'mousewheel'];

function isPassiveByDefault(target: EventTarget, type: string): boolean {
  if (!SCROLL_BLOCKING.includes(type)) return false;
  const { document } = globalThis as { document?: { documentElement: unknown; body: unknown } };
  return [globalThis, document, document?.documentElement, document?.body].includes(target);
}

function listenersOf(target: EventTarget, type: string, capture: boolean): Map<unknown, Listener> {
  const byType: Listeners = (target[capture ? CAPTURING_LISTENERS : LISTENERS] ??= new Map());
  let listeners = byType.get(type);
  if (listeners === undefined) byType.set(type, (listeners = new Map()));
  return listeners;
}

/** The window's methods are called bare as often as on `window`, and then have no `this`. */
function receiver(target: unknown): EventTarget {
  const found = target ?? globalThis;
  if (!(found instanceof EventTarget)) throw new TypeError('Illegal invocation');
  return found;
}

function isCallback(callback: unknown): callback is Listener['callback'] {
  if (callback === null || callback === undefined) return false;
  if (!isObject(callback)) throw new TypeError('the listener is not an object');
  return true;
}

export class EventTarget {
  declare [LISTENERS]?: Listeners;
  declare [CAPTURING_LISTENERS]?: Listeners;

  addEventListener(type: string, callback: Callback | null, options: Options = false): void {
    const target = receiver(this);
    const name = `${type}`;
    const listens = isCallback(callback);
    const { capture, once, passive, signal } = isObject(options)
      ? options
      : ({ capture: options } as Exclude<Options, boolean>);
    if (signal !== undefined && typeof signal?.aborted !== 'boolean')
      throw new TypeError('the signal is not an AbortSignal');
    if (!listens || signal?.aborted) return;
    const listeners = listenersOf(target, name, Boolean(capture));
    if (listeners.has(callback)) return;
    const isPassive = passive === undefined ? isPassiveByDefault(target, name) : Boolean(passive);
    const listener = { callback, once: Boolean(once), passive: isPassive } as Listener;
    listeners.set(callback, listener);
    signal?.addEventListener('abort', () => listeners.get(callback) === listener && listeners.delete(callback), true);
  }
  removeEventListener(type: string, callback: Callback | null, options: Options = false): void {
    const capture = isObject(options) ? options.capture : options;
    if (isCallback(callback))
      receiver(this)[capture ? CAPTURING_LISTENERS : LISTENERS]?.get(`${type}`)?.delete(callback);
  }
  dispatchEvent(event: Event): boolean {
    const state = toInterface(event, Event)[STATE];
    if (state.dispatching) fail('InvalidStateError', 'the event is already being dispatched');
    if (!state.initialized) fail('InvalidStateError', 'the event has not been initialized');
    state.trusted = false;
    return dispatch(receiver(this), event);
  }

  /** The next target on an event's way up. */
  [EVENT_PARENT](_event?: Event): EventTarget | null {
    return null;
  }
  [ACTIVATE]?(event: Event): Activation | undefined;
}
defineInterface(EventTarget);

/** Dispatches an event on the host's behalf. Returns false if a listener cancelled it. */
export function fire(target: EventTarget, event: Event): boolean {
  event[STATE].trusted = true;
  return dispatch(target, event);
}

/** Whether an event that is finding its path started in this tree. */
export function isFirstTargetIn(event: Event, root: Node): boolean {
  return rootOf(event[STATE].path[0].current as Node) === root;
}

const HANDLERS = Symbol('event handlers');

/** https://html.spec.whatwg.org/#event-handlers. It listens from when it is set until it is set to null. */
class Handler {
  value: object | null = null;
  /** Stands in for the value of a handler that was given as text, until it is first needed. */
  compile?: () => object | null;

  constructor(private readonly target: EventTarget) {}

  current(): object | null {
    const { compile } = this;
    this.compile = undefined;
    if (compile) this.value = compile();
    return this.value;
  }
  handleEvent(event: Event): void {
    const callback = this.current();
    if (typeof callback !== 'function') return;
    if (event.type === 'error' && 'lineno' in event && this.target === (globalThis as unknown)) {
      const details = words('message filename lineno colno error').map((key) => Reflect.get(event, key));
      if (callback.apply(this.target, details) === true) event.preventDefault();
      return;
    }
    const result: unknown = callback.call(this.target, event);
    if (event.type === 'beforeunload' ? result !== undefined && result !== null : result === false)
      event.preventDefault();
  }
}

type WithHandlers = EventTarget & { [HANDLERS]?: Map<string, Handler> };

export function getHandler(target: WithHandlers, type: string): object | null {
  return target[HANDLERS]?.get(type)?.current() ?? null;
}

export function setHandler(target: WithHandlers, type: string, value: unknown, compile?: () => object | null): void {
  let handler = target[HANDLERS]?.get(type);
  if (!compile && !isObject(value)) {
    target[HANDLERS]?.delete(type);
    return void target[LISTENERS]?.get(type)?.delete(handler);
  }
  if (!handler) {
    (target[HANDLERS] ??= new Map()).set(type, (handler = new Handler(target)));
    listenersOf(target, type, false).set(handler, { callback: handler, once: false, passive: false });
  }
  handler.value = value as object | null;
  handler.compile = compile;
}

const handlerProperties = new Map<string, PropertyDescriptorMap>();

function handlerProperty(type: string): PropertyDescriptor {
  return {
    get(this: EventTarget | undefined): unknown {
      return getHandler(this ?? receiver(this), type);
    },
    set(this: EventTarget | undefined, value: unknown): void {
      setHandler(this ?? receiver(this), type, value);
    },
    enumerable: true,
    configurable: true,
  };
}

/** Gives a prototype its `on...` properties, which libraries also use to detect events. */
export function defineHandlers(prototype: object, ...lists: string[]): void {
  for (const types of lists) {
    let properties = handlerProperties.get(types);
    if (properties === undefined) {
      handlerProperties.set(types, (properties = {}));
      for (const type of words(types)) properties[`on${type.toLowerCase()}`] = handlerProperty(type);
    }
    Object.defineProperties(prototype, properties);
  }
}
