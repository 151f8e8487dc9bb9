/** `Event`, `EventTarget` and the DOM standard's dispatch algorithm. */

import { invoke } from '../loop/callbacks';
import { clock } from '../loop/tasks';

export interface EventInit {
  bubbles?: boolean;
  cancelable?: boolean;
  composed?: boolean;
}

type Callback = ((event: Event) => unknown) | { handleEvent(event: Event): unknown };
type Options = boolean | { capture?: boolean; once?: boolean; passive?: boolean; signal?: Signal };
type Signal = EventTarget & { aborted: boolean };

interface Listener {
  callback: Callback;
  capture: boolean;
  once: boolean;
  passive: boolean;
  removed: boolean;
}

/** What a click does to an element. It is told after dispatch whether the event went uncancelled. */
export type Activation = (proceed: boolean) => void;

const [CAPTURING, AT_TARGET, BUBBLING] = [1, 2, 3];

export class Event {
  static readonly NONE = 0;
  static readonly CAPTURING_PHASE = CAPTURING;
  static readonly AT_TARGET = AT_TARGET;
  static readonly BUBBLING_PHASE = BUBBLING;

  type: string;
  bubbles: boolean;
  cancelable: boolean;
  composed: boolean;
  target: EventTarget | null = null;
  currentTarget: EventTarget | null = null;
  eventPhase = 0;
  defaultPrevented = false;
  cancelBubble = false;
  isTrusted = false;
  timeStamp = clock.now;
  _path: EventTarget[] = [];
  _stoppedNow = false;
  _passive = false;

  constructor(type: string, init?: EventInit | null) {
    this.type = String(type);
    this.bubbles = Boolean(init?.bubbles);
    this.cancelable = Boolean(init?.cancelable);
    this.composed = Boolean(init?.composed);
  }

  get srcElement(): EventTarget | null {
    return this.target;
  }
  get returnValue(): boolean {
    return !this.defaultPrevented;
  }
  set returnValue(value: boolean) {
    if (!value) this.preventDefault();
  }
  composedPath(): EventTarget[] {
    return [...this._path];
  }
  preventDefault(): void {
    if (this.cancelable && !this._passive) this.defaultPrevented = true;
  }
  stopPropagation(): void {
    this.cancelBubble = true;
  }
  stopImmediatePropagation(): void {
    this.cancelBubble = this._stoppedNow = true;
  }
  initEvent(type: string, bubbles = false, cancelable = false): void {
    Object.assign(this, { type, bubbles, cancelable });
  }
}

export class EventTarget {
  declare _listeners?: Map<string, Listener[]>;

  addEventListener(type: string, callback: Callback | null, options?: Options): void {
    const { capture = false, once = false, passive = false, signal } = flatten(options);
    if (!callback || signal?.aborted) return;
    const listeners = (this._listeners ??= new Map<string, Listener[]>()).get(type) ?? [];
    if (listeners.some((other) => other.callback === callback && other.capture === Boolean(capture))) return;
    // Lists are replaced, never changed, so a dispatch in progress keeps the one that it started with.
    this._listeners.set(type, [...listeners, { callback, capture: Boolean(capture), once, passive, removed: false }]);
    signal?.addEventListener('abort', () => this.removeEventListener(type, callback, capture));
  }

  removeEventListener(type: string, callback: Callback | null, options?: Options): void {
    const capture = Boolean(flatten(options).capture);
    const listeners = this._listeners?.get(type);
    const found = listeners?.find((other) => other.callback === callback && other.capture === capture);
    if (!listeners || !found) return;
    found.removed = true;
    this._listeners!.set(type, listeners.toSpliced(listeners.indexOf(found), 1));
  }

  dispatchEvent(event: Event): boolean {
    if (!(event instanceof Event)) throw new TypeError('dispatchEvent needs an Event');
    if (event.eventPhase !== 0) throw new DOMException('the event is already being dispatched', 'InvalidStateError');
    event.isTrusted = false;
    return dispatch(this, event);
  }

  /** The next target on an event's way up. */
  _eventParent(): EventTarget | null {
    return null;
  }

  /** Starts what a click does to this target, if it does anything. */
  _activate?(event: Event): Activation | undefined;
}

function flatten(options: Options | undefined): Exclude<Options, boolean> {
  return typeof options === 'object' && options !== null ? options : { capture: Boolean(options) };
}

const scope = globalThis as { event?: Event };

function call(event: Event, run: () => unknown): void {
  const outer = scope.event;
  scope.event = event;
  invoke(run);
  scope.event = outer;
}

function notify(target: EventTarget, event: Event, capture: boolean): void {
  if (event.cancelBubble) return;
  const listeners = target._listeners?.get(event.type);
  const handler: unknown = capture ? null : Reflect.get(target, `on${event.type}`);
  if (!listeners && !handler) return;
  // Solid redefines `currentTarget` on the events that it delegates, and a plain assignment would then throw.
  Reflect.set(event, 'currentTarget', target);
  event.eventPhase = target === event._path[0] ? AT_TARGET : capture ? CAPTURING : BUBBLING;
  if (typeof handler === 'function') call(event, () => handler.call(target, event) === false && event.preventDefault());
  for (const listener of listeners ?? []) {
    if (event._stoppedNow) return;
    if (listener.removed || listener.capture !== capture) continue;
    const { callback } = listener;
    if (listener.once) target.removeEventListener(event.type, callback, capture);
    event._passive = listener.passive;
    call(event, () => (typeof callback === 'function' ? callback.call(target, event) : callback.handleEvent(event)));
    event._passive = false;
  }
}

function startActivation(path: EventTarget[], event: Event): Activation | undefined {
  if (event.type !== 'click' || !('button' in event)) return undefined;
  for (const target of event.bubbles ? path : path.slice(0, 1)) {
    const activation = target._activate?.(event);
    if (activation) return activation;
  }
  return undefined;
}

function dispatch(target: EventTarget, event: Event): boolean {
  const path: EventTarget[] = [];
  for (let next: EventTarget | null = target; next; next = next._eventParent()) path.push(next);
  // An element's `load` stops at the document, so that the window's listeners hear only the page's own.
  if (event.type === 'load' && path.length > 1) path.pop();
  Reflect.set(event, 'target', target);
  event._path = path;
  const activation = startActivation(path, event);
  for (let index = path.length - 1; index >= 0; index--) notify(path[index], event, true);
  for (let index = 0; index < (event.bubbles ? path.length : 1); index++) notify(path[index], event, false);
  Reflect.set(event, 'currentTarget', null);
  event.eventPhase = 0;
  event._path = [];
  event.cancelBubble = event._stoppedNow = false;
  activation?.(!event.defaultPrevented);
  return !event.defaultPrevented;
}

/** Dispatches an event on the host's behalf. Returns false if a listener cancelled it. */
export function fire(target: EventTarget, event: Event): boolean {
  event.isTrusted = true;
  return dispatch(target, event);
}

/** Gives a prototype its `on...` properties, which libraries also use to detect events. */
export function defineHandlers(prototype: object, types: string): void {
  for (const type of types.split(/\s+/)) Object.defineProperty(prototype, `on${type}`, { value: null, writable: true });
}
