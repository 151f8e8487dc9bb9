/** `KeyframeEffect`: https://drafts.csswg.org/web-animations-1/#the-keyframeeffect-interface */

import { Element } from '../../dom/element';
import { fail, isObject, requireArguments, toEnum, toNullableString } from '../../idl/convert';
import { defineInterface, INTERNAL, requireInternal, toInterface } from '../../idl/interface';
import { type Composite, COMPOSITES, type Keyframe, toKeyframes } from './keyframes';
import type { Playback } from './playback';
import {
  activeDurationOf,
  DEFAULT_TIMING,
  durationOf,
  endTimeOf,
  type Moment,
  momentAt,
  updatedTiming,
} from './timing';

export const MODEL = Symbol('model');

/** The state of an effect, which app code cannot reach. */
export class Effect {
  timing = DEFAULT_TIMING;
  target: Element | null = null;
  pseudoElement: string | null = null;
  composite: Composite = 'replace';
  keyframes: Keyframe[] = [];
  playback: Playback | null = null;

  constructor(readonly object: AnimationEffect) {}

  get moment(): Moment {
    return momentAt(this.timing, this.playback?.currentTime ?? null, (this.playback?.rate ?? 0) < 0);
  }
  /** Whether it is in effect, or will be: https://drafts.csswg.org/web-animations-1/#relevant-animation */
  get isRelevant(): boolean {
    const { phase, progress } = this.moment;
    const rate = this.playback?.rate ?? 0;
    return progress !== null || (phase === 'before' && rate > 0) || (phase === 'after' && rate < 0);
  }
  change(changes: Partial<Pick<Effect, 'timing' | 'target' | 'pseudoElement' | 'composite' | 'keyframes'>>): void {
    Object.assign(this, changes);
    this.playback?.updateFinishedState();
  }
}

export class AnimationEffect {
  declare [MODEL]: Effect;

  constructor(key?: unknown) {
    requireInternal(key);
    this[MODEL] = new Effect(this);
  }
  getTiming(): object {
    const { timing } = this[MODEL];
    return { ...timing, easing: timing.easing.text };
  }
  getComputedTiming(): object {
    const { timing, moment, playback } = this[MODEL];
    return {
      ...timing,
      easing: timing.easing.text,
      duration: durationOf(timing),
      fill: timing.fill === 'auto' ? 'none' : timing.fill,
      activeDuration: activeDurationOf(timing),
      currentIteration: moment.iteration,
      endTime: endTimeOf(timing),
      localTime: playback?.currentTime ?? null,
      progress: moment.progress,
    };
  }
  updateTiming(timing: unknown = undefined): void {
    this[MODEL].change({ timing: updatedTiming(this[MODEL].timing, timing) });
  }
}
defineInterface(AnimationEffect);

const toTarget = (value: unknown): Element | null =>
  value === null || value === undefined ? null : toInterface(value, Element);

function toPseudoElement(value: unknown): string | null {
  const given = toNullableString(value);
  const name = given?.toLowerCase().replace(/^:(?=before|after|first-l)/, '::') ?? null;
  const isValid =
    name === null ||
    /^::(before|after|first-letter|first-line|marker|placeholder|backdrop|selection|view-transition.*)$/.test(name);
  return isValid ? name : fail('SyntaxError', `'${given}' is not a pseudo-element`);
}

export class KeyframeEffect extends AnimationEffect {
  constructor(target: unknown, keyframes: unknown = undefined, options: unknown = undefined) {
    super(INTERNAL);
    if (arguments.length === 1) {
      const source = toInterface(target, KeyframeEffect)[MODEL];
      Object.assign(this[MODEL], source, { object: this, playback: null });
      return;
    }
    requireArguments(arguments.length, 2);
    const isDictionary = isObject(options) || options === undefined || options === null;
    const given = (isDictionary ? (options ?? {}) : { duration: Number(options) }) as Record<string, unknown>;
    const { composite = 'replace', pseudoElement } = given;
    this[MODEL].change({
      target: toTarget(target),
      pseudoElement: toPseudoElement(pseudoElement),
      composite: toEnum(composite, COMPOSITES),
      timing: updatedTiming(DEFAULT_TIMING, given),
      keyframes: toKeyframes(keyframes),
    });
  }
  get target(): Element | null {
    return this[MODEL].target;
  }
  set target(target: unknown) {
    this[MODEL].change({ target: toTarget(target) });
  }
  get pseudoElement(): string | null {
    return this[MODEL].pseudoElement;
  }
  set pseudoElement(name: unknown) {
    this[MODEL].change({ pseudoElement: toPseudoElement(name) });
  }
  get composite(): Composite {
    return this[MODEL].composite;
  }
  set composite(given: unknown) {
    const composite = COMPOSITES.find((each) => each === `${given}`);
    if (composite) this[MODEL].change({ composite });
  }
  getKeyframes(): object[] {
    return this[MODEL].keyframes.map(({ values, easing, ...rest }) => ({
      ...rest,
      easing: easing.text,
      ...Object.fromEntries(values),
    }));
  }
  setKeyframes(keyframes: unknown): void {
    this[MODEL].change({ keyframes: toKeyframes(keyframes) });
  }
}
defineInterface(KeyframeEffect);
