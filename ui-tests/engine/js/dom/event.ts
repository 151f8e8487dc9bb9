/** https://dom.spec.whatwg.org/#interface-event */

import { requireArguments, toDictionary } from '../idl/convert';
import { checkCalls, defineInterface, enumerate } from '../idl/interface';
import { clock } from '../loop/tasks';
import type { EventTarget } from './event-target';

export interface EventInit {
  bubbles?: boolean;
  cancelable?: boolean;
  composed?: boolean;
}

/** A stop on an event's way. */
export interface Stop {
  current: EventTarget;
  /** The target and the related target as listeners see them here. */
  target: EventTarget;
  related: EventTarget | null;
  isTarget: boolean;
  inShadow: boolean;
  /** The closed shadow roots around it. Only stops that are inside all of them can see it. */
  closed: unknown[];
}

export interface EventState {
  type: string;
  bubbles: boolean;
  cancelable: boolean;
  composed: boolean;
  timeStamp: number;
  target: EventTarget | null;
  related: EventTarget | null;
  current: EventTarget | null;
  phase: number;
  path: Stop[];
  trusted: boolean;
  initialized: boolean;
  dispatching: boolean;
  cancelled: boolean;
  passive: boolean;
  stopped: boolean;
  stoppedNow: boolean;
}

export const STATE = Symbol('event');

const IS_TRUSTED = {
  get(this: Event): boolean {
    return this[STATE].trusted;
  },
  enumerable: true,
};

function cancel(state: EventState): void {
  if (state.cancelable && !state.passive) state.cancelled = true;
}

export class Event {
  declare [STATE]: EventState;
  declare readonly isTrusted: boolean;

  constructor(type: string, given: EventInit | null = null) {
    if (type === undefined) requireArguments(arguments.length, 1);
    const name = `${type}`;
    const init = toDictionary(given);
    this[STATE] = {
      type: name,
      bubbles: Boolean(init.bubbles),
      cancelable: Boolean(init.cancelable),
      composed: Boolean(init.composed),
      timeStamp: clock.now,
      target: null,
      related: null,
      current: null,
      phase: 0,
      path: [],
      trusted: false,
      initialized: true,
      dispatching: false,
      cancelled: false,
      passive: false,
      stopped: false,
      stoppedNow: false,
    };
    Object.defineProperty(this, 'isTrusted', IS_TRUSTED);
  }

  get type(): string {
    return this[STATE].type;
  }
  get target(): EventTarget | null {
    return this[STATE].target;
  }
  get srcElement(): EventTarget | null {
    return this[STATE].target;
  }
  get currentTarget(): EventTarget | null {
    return this[STATE].current;
  }
  composedPath(): EventTarget[] {
    const { path, current } = this[STATE];
    const here = path.find((stop) => stop.current === current);
    const seen = here ? path.filter(({ closed }) => closed.every((root) => here.closed.includes(root))) : [];
    return seen.map((stop) => stop.current);
  }
  get eventPhase(): number {
    return this[STATE].phase;
  }
  stopPropagation(): void {
    this[STATE].stopped = true;
  }
  get cancelBubble(): boolean {
    return this[STATE].stopped;
  }
  set cancelBubble(value: boolean) {
    if (value) this[STATE].stopped = true;
  }
  stopImmediatePropagation(): void {
    this[STATE].stopped = this[STATE].stoppedNow = true;
  }
  get bubbles(): boolean {
    return this[STATE].bubbles;
  }
  get cancelable(): boolean {
    return this[STATE].cancelable;
  }
  get returnValue(): unknown {
    return !this[STATE].cancelled;
  }
  set returnValue(value: unknown) {
    if (!value) cancel(this[STATE]);
  }
  preventDefault(): void {
    cancel(this[STATE]);
  }
  get defaultPrevented(): boolean {
    return this[STATE].cancelled;
  }
  get composed(): boolean {
    return this[STATE].composed;
  }
  get timeStamp(): number {
    return this[STATE].timeStamp;
  }
  initEvent(type: string, bubbles = false, cancelable = false): void {
    if (this[STATE].dispatching) return;
    const flags = { initialized: true, stopped: false, stoppedNow: false, cancelled: false, trusted: false };
    Object.assign(this[STATE], flags, { type: `${type}`, bubbles: Boolean(bubbles), cancelable: Boolean(cancelable) });
    this[STATE].target = null;
  }
}
checkCalls(Event);
defineInterface(Event, enumerate(0, 'NONE CAPTURING_PHASE AT_TARGET BUBBLING_PHASE'));
