/** Moves the clock: tasks at their own times, and 60 display ticks a second while anything needs them. */

import { deliverMediaChanges } from '../cssom/media';
import { dropLostFocus, flushAutofocus } from '../html/focus';
import { toCallback } from '../idl/convert';
import { checkpoint, invoke } from '../loop/callbacks';
import { probe } from '../loop/probe';
import { clock, nextDue, runDueTasks } from '../loop/tasks';
import { deliverAnimationEvents } from './animations';
import { flushLayout, layoutState, scriptedAnimations } from './flush';
import { deliverScrollEvents, isScrolling, stepScrolling } from './scroll';

/** What the layer above and the lazy parts of this one do in each update of the scene. */
export const frameSteps = {
  /** Follows content that has moved under the pointer. */
  refreshHover: (): void => {},
  isHoverStale: (): boolean => false,
  observers: [] as (() => void)[],
};

const TICKS_PER_SECOND = 60;
/** Observers and hover effects can feed each other; past this many rounds the rest waits for the next tick. */
const MAX_ROUNDS = 8;

const callbacks = new Map<number, (time: number) => void>();
let lastId = 0;
let workSinceUpdate = false;

export function requestAnimationFrame(callback: (time: number) => void): number {
  callbacks.set(++lastId, toCallback(callback));
  return lastId;
}

export function cancelAnimationFrame(id: number): void {
  callbacks.delete(id);
}

function runAnimationFrames(): void {
  const last = lastId;
  for (const [id, callback] of callbacks) {
    if (id > last) break;
    callbacks.delete(id);
    invoke(() => callback(clock.now));
  }
}

/** Brings style, layout and everything that observes them up to the present. */
function updateScene(): void {
  for (let round = 0; round < MAX_ROUNDS; round++) {
    flushLayout();
    frameSteps.refreshHover();
    deliverMediaChanges();
    flushLayout();
    deliverScrollEvents();
    deliverAnimationEvents();
    scriptedAnimations.update();
    for (const deliver of frameSteps.observers) deliver();
    flushAutofocus();
    dropLostFocus();
    if (!runDueTasks() && !layoutState.dirty && !frameSteps.isHoverStale()) break;
  }
  flushLayout();
  workSinceUpdate = false;
}

/** Finishes everything that needs no time to pass. */
export function settle(): void {
  probe.span('frame.update', () => {
    checkpoint();
    runDueTasks();
    updateScene();
  });
  probe.frame(false);
}

function tick(): void {
  probe.span('frame.update', () => {
    stepScrolling();
    if (isScrolling()) {
      flushLayout();
      frameSteps.refreshHover();
      deliverScrollEvents();
    }
    scriptedAnimations.update();
    if (callbacks.size > 0) probe.span('js.tick', runAnimationFrames);
    updateScene();
  });
  probe.frame(true);
}

function nextTick(): number {
  const wanted = callbacks.size > 0 || workSinceUpdate || layoutState.dirty || layoutState.animating || isScrolling();
  if (!wanted && !scriptedAnimations.needsFrames()) return Infinity;
  // The allowance keeps a tick's own time, which is not exact in binary, from counting as before that tick.
  return ((Math.floor((clock.now * TICKS_PER_SECOND) / 1000 + 1e-6) + 1) * 1000) / TICKS_PER_SECOND;
}

/** Moves to the next task or tick, but not past `limit`, and runs it. Returns whether the scene was updated. */
export function step(limit: number): boolean {
  const tickAt = nextTick();
  clock.now = Math.min(limit, tickAt, nextDue());
  if (runDueTasks()) workSinceUpdate = true;
  if (clock.now < tickAt) return false;
  tick();
  return true;
}

/** Moves the clock to `time`, and leaves the scene as it is at exactly that moment. */
export function advanceTo(time: number, afterStep: () => void = () => {}): void {
  while (clock.now < time) {
    step(time);
    afterStep();
  }
  stepScrolling();
  settle();
}

/** Moves a real clock on, and drops the ticks that were missed. Returns when the next task or tick is due. */
export function jumpTo(time: number): number {
  const tickAt = nextTick();
  clock.now = time;
  if (runDueTasks()) workSinceUpdate = true;
  if (time >= tickAt) tick();
  return Math.min(nextTick(), nextDue());
}
