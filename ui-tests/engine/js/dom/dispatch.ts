/** https://dom.spec.whatwg.org/#dispatching-events */

import { invoke } from '../loop/callbacks';
import { type Event, type EventState, STATE, type Stop } from './event';
import type { EventTarget, Listener } from './event-target';
import type { Node } from './node';
import { outsideReactions } from './reactions';
import type { ShadowRoot } from './shadow-root';
import { HOST, PARENT, SCOPE, SHADOW_INIT, TYPE } from './slots';
import { DOCUMENT_NODE, isShadowRoot, retarget, rootOf, shadowContains } from './tree';

export const CAPTURING_LISTENERS = Symbol('capturing listeners');
export const LISTENERS = Symbol('listeners');
export const EVENT_PARENT = Symbol('get the parent');
/** Starts what a click does to a target, if it does anything. */
export const ACTIVATE = Symbol('activation behavior');
export const IS_MOUSE_EVENT = Symbol('is a mouse event');

/** What a click does to an element. It is told after dispatch whether the event went uncancelled. */
export type Activation = (proceed: boolean) => void;

const [CAPTURING, AT_TARGET, BUBBLING] = [1, 2, 3];

/** A target with no listener for one of these gets the event under its old name. */
const LEGACY_TYPES = new Map([
  ['animationend', 'webkitAnimationEnd'],
  ['animationiteration', 'webkitAnimationIteration'],
  ['animationstart', 'webkitAnimationStart'],
  ['transitionend', 'webkitTransitionEnd'],
]);
const NO_ROOTS: unknown[] = [];

/** `window.event`. */
export const dispatching = { event: undefined as Event | undefined };

const isNode = (target: EventTarget | null): target is Node => target !== null && PARENT in target;

function retargeted(target: EventTarget | null, against: EventTarget): EventTarget | null {
  return isNode(target) ? retarget(target, isNode(against) ? against : null) : target;
}

/** The shadow roots around a target, innermost first. */
function shadowsAround(target: EventTarget | null): ShadowRoot[] {
  const shadows = [];
  for (let root = isNode(target) && rootOf(target); root && isShadowRoot(root); root = rootOf(root[HOST]))
    shadows.push(root);
  return shadows;
}

function stopAt(current: EventTarget, target: EventTarget, related: EventTarget | null): Stop {
  const scope = (current as Node)[SCOPE];
  if (scope === undefined || (scope !== null && scope[TYPE] === DOCUMENT_NODE)) {
    return { current, target, related, isTarget: current === target, inShadow: false, closed: NO_ROOTS };
  }
  const shadows = shadowsAround(current);
  const closed = shadows.filter((root) => root[SHADOW_INIT].mode === 'closed');
  return { current, target, related, isTarget: current === target, inShadow: shadows.length > 0, closed };
}

function findPath(event: Event, first: EventTarget): void {
  const { path, related } = event[STATE];
  let target = first;
  for (let next: EventTarget | null = first; next !== null; next = next[EVENT_PARENT](event)) {
    const seen: EventTarget | null = related && retargeted(related, next);
    // Only the step from a shadow root to its host can leave the target's tree.
    const previous = path.at(-1)?.current;
    const leaves = previous && SHADOW_INIT in previous && !shadowContains(rootOf(target as Node), next as Node);
    if (leaves) target = next;
    if (next === seen && (leaves || (next === first && next !== related))) return;
    path.push(stopAt(next, target, seen));
  }
}

function hasListeners(target: EventTarget, type: string): boolean {
  return Boolean(target[LISTENERS]?.get(type)?.size || target[CAPTURING_LISTENERS]?.get(type)?.size);
}

function call(listener: Listener, target: EventTarget, event: Event): void {
  const { callback } = listener;
  if (typeof callback === 'function') return void callback.call(target, event);
  const { handleEvent } = callback;
  if (typeof handleEvent !== 'function') throw new TypeError("the listener's handleEvent is not a function");
  handleEvent.call(callback, event);
}

/** https://dom.spec.whatwg.org/#concept-event-listener-invoke */
function visit(stop: Stop, event: Event, state: EventState, capture: boolean): void {
  state.target = stop.target;
  state.related = stop.related;
  const byType = stop.current[capture ? CAPTURING_LISTENERS : LISTENERS];
  if (byType === undefined || state.stopped) return;
  const { type } = state;
  const isLegacy = state.trusted && LEGACY_TYPES.has(type) && !hasListeners(stop.current, type);
  const listeners = byType.get(isLegacy ? LEGACY_TYPES.get(type)! : type);
  if (listeners === undefined) return;
  if (isLegacy) state.type = LEGACY_TYPES.get(type)!;
  state.current = stop.current;
  state.phase = stop.isTarget ? AT_TARGET : capture ? CAPTURING : BUBBLING;
  const outer = dispatching.event;
  for (const listener of [...listeners.values()]) {
    if (listeners.get(listener.callback) !== listener) continue;
    if (listener.once) listeners.delete(listener.callback);
    if (!stop.inShadow) dispatching.event = event;
    state.passive = listener.passive;
    invoke(() => call(listener, stop.current, event));
    state.passive = false;
    dispatching.event = outer;
    if (state.stoppedNow) break;
  }
  state.type = type;
}

function startActivation(event: Event, { path, bubbles, type }: EventState): Activation | undefined {
  if (type !== 'click' || !(IS_MOUSE_EVENT in event)) return undefined;
  for (const { current, isTarget } of path) {
    const activation = (bubbles || isTarget) && current[ACTIVATE]?.(event);
    if (activation) return activation;
  }
  return undefined;
}

function run(target: EventTarget, event: Event): boolean {
  const state = event[STATE];
  state.dispatching = true;
  state.target = target;
  findPath(event, target);
  const { path } = state;
  const last = path.at(-1) ?? { target, related: state.related };
  const endsInShadow = shadowsAround(last.target).length > 0 || shadowsAround(last.related).length > 0;
  const activation = startActivation(event, state);
  for (let index = path.length - 1; index >= 0; index--) visit(path[index], event, state, true);
  for (let index = 0; index < path.length; index++) {
    if (state.bubbles || path[index].isTarget) visit(path[index], event, state, false);
  }
  state.phase = 0;
  state.current = null;
  state.path = [];
  state.dispatching = state.stopped = state.stoppedNow = false;
  if (endsInShadow) state.target = state.related = null;
  activation?.(!state.cancelled);
  return !state.cancelled;
}

export function dispatch(target: EventTarget, event: Event): boolean {
  return outsideReactions(() => run(target, event));
}
