/** Input as sequences of raw events, with the app left to settle after each, as it would between a person's. */

import { MODIFIER_KEYS } from '../dom/events';
import { keyDown, keyUp } from '../input/keyboard';
import { type Key, keyNamed } from '../input/keys';
import { type Button, endClickSeries, movePointer, pressButton, releaseButton } from '../input/pointer';
import type { Vector } from '../view/scroll';
import { settle } from '../view/frames';
import { probe } from '../loop/probe';
import { oneOf } from './arguments';

const DRAG_MOVES = 5;

export function input(dispatch: () => void): void {
  probe.span('input.dispatch', dispatch);
  settle();
}

export function holding(names: unknown, gesture: () => void): void {
  if (!Array.isArray(names)) throw new TypeError('modifiers must be an array');
  const keys = names.map((name) => keyNamed(oneOf('a modifier', name, Object.keys(MODIFIER_KEYS)))!);
  for (const key of keys) input(() => keyDown(key));
  gesture();
  for (const key of keys.toReversed()) input(() => keyUp(key));
}

export function click(point: Vector, button: Button, count: number): void {
  input(() => movePointer(point));
  // No virtual time passes between actions, so separate clicks would otherwise add up to a double click.
  endClickSeries();
  for (let done = 0; done < count; done++) {
    input(() => pressButton(button));
    input(() => releaseButton(button));
  }
}

export function drag(from: Vector, to: Vector): void {
  input(() => movePointer(from));
  endClickSeries();
  input(() => pressButton('left'));
  for (let move = 1; move <= DRAG_MOVES; move++) {
    const share = move / DRAG_MOVES;
    input(() => movePointer({ x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share }));
  }
  input(() => releaseButton('left'));
}

export function tap(key: Key): void {
  input(() => keyDown(key));
  input(() => keyUp(key));
}

/** Presses a key such as `Enter` or `a`, or a chord such as `Control+Shift+a`. */
export function press(chord: string): void {
  const names = chord.split(/\+(?=.)/su);
  const last = names.pop()!;
  const key = keyNamed(names.includes('Shift') && /^[a-z]$/.test(last) ? last.toUpperCase() : last);
  if (!key)
    throw new RangeError(`"${last}" is neither one character nor the name of a key such as Enter, Tab or ArrowDown`);
  holding(names, () => tap(key));
}
