/** CSS animations and transitions as objects. Stylo runs them, and these follow: https://drafts.csswg.org/css-animations-2/ */

import type { Element } from '../../dom/element';
import { defineInterface, INTERNAL, requireInternal } from '../../idl/interface';
import { clock } from '../../loop/tasks';
import { native } from '../../native';
import { warnMissing } from '../../web/missing';
import { flushLayout } from '../flush';
import { nodeOf } from '../mirror';
import { Animation } from './animation';
import { KeyframeEffect, MODEL } from './effect';
import type { CssMotion } from './natives';
import { restyleOnceWith } from './styles';

const names = new WeakMap<Animation, string>();
/** Only those that the page has asked for. */
const followed = new Map<Element, Map<string, Animation>>();

export class CSSAnimation extends Animation {
  constructor(key?: unknown) {
    requireInternal(key);
    super();
  }
  get animationName(): string {
    return names.get(this)!;
  }
}

export class CSSTransition extends Animation {
  constructor(key?: unknown) {
    requireInternal(key);
    super();
  }
  get transitionProperty(): string {
    return names.get(this)!;
  }
  override cancel(): void {
    stopTransition(this);
    super.cancel();
  }
  override finish(): void {
    stopTransition(this);
    super.finish();
  }
}

for (const type of [CSSAnimation, CSSTransition]) {
  for (const method of ['cancel', 'finish', 'pause', 'reverse', 'updatePlaybackRate'] as const) {
    if (Object.hasOwn(type.prototype, method)) continue;
    // Libraries call these on whatever they find, so the page goes on.
    type.prototype[method] = (): void => warnMissing(`${type.name}.${method}`);
  }
  defineInterface(type);
}

function readMotions(): Map<Element, CssMotion[]> {
  flushLayout();
  const motions = (JSON.parse(native.cssMotions()) as CssMotion[]).filter(({ node }) => nodeOf(node));
  return Map.groupBy(motions, ({ node }) => nodeOf(node) as Element);
}

const keyOf = ({ isTransition, name }: CssMotion): string => `${isTransition} ${name}`;

/** A transition ends once its property is no longer among those that have one. */
function stopTransition(transition: CSSTransition): void {
  const target = transition[MODEL].effect?.target;
  if (!target || transition.playState !== 'running') return;
  const others = (readMotions().get(target) ?? []).filter(
    ({ isTransition, name }) => isTransition && name !== names.get(transition),
  );
  restyleOnceWith(target, `transition-property:${others.map(({ name }) => name).join() || 'none'}`);
}

function create(target: Element, motion: CssMotion): Animation {
  const animation = new (motion.isTransition ? CSSTransition : CSSAnimation)(INTERNAL);
  const timing = { delay: motion.delayMs, duration: motion.durationMs, iterations: motion.count ?? Infinity };
  animation.effect = new KeyframeEffect(target, null, timing);
  names.set(animation, motion.name);
  return animation;
}

function keepInStep(animation: Animation, { paused, ageMs }: CssMotion): void {
  const playback = animation[MODEL];
  if (playback.playState === (paused ? 'paused' : 'running')) return;
  playback.setStartTime(clock.now - ageMs);
  if (paused) playback.setStartTime(null);
}

/** Ends the objects whose animations have ended. With `all`, makes those that the page has not seen yet. */
export function followCssAnimations(all: boolean): void {
  if (!all && followed.size === 0) return;
  const motions = readMotions();
  for (const [target, known] of followed) {
    const running = motions.get(target)?.map(keyOf) ?? [];
    for (const [key, animation] of known) {
      if (running.includes(key)) continue;
      known.delete(key);
      const playback = animation[MODEL];
      // The engine's clock is less exact, and can be a little ahead.
      if (playback.end - (playback.currentTime ?? -Infinity) < 1) playback.finish();
      else playback.cancel();
    }
    if (known.size === 0) followed.delete(target);
  }
  for (const [target, own] of motions) {
    if (all && !followed.has(target)) followed.set(target, new Map());
    const known = followed.get(target);
    for (const motion of known ? own : []) {
      if (all && !known!.has(keyOf(motion))) known!.set(keyOf(motion), create(target, motion));
      const animation = known!.get(keyOf(motion));
      if (animation) keepInStep(animation, motion);
    }
  }
}
