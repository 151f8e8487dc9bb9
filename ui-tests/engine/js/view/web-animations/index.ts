/** The Web Animations API as pages reach it. It joins the frames when it is loaded, which is on its first use. */

import type { Element } from '../../dom/element';
import type { Node } from '../../dom/node';
import { contains, rootOf } from '../../dom/tree';
import { isObject, requireArguments, toDictionary } from '../../idl/convert';
import { warnMissing } from '../../web/missing';
import { scriptedAnimations } from '../flush';
import { Animation } from './animation';
import { CSSAnimation, CSSTransition, followCssAnimations } from './css';
import { type Effect, KeyframeEffect } from './effect';
import { type Playback, registry } from './playback';
import { applyEffects } from './styles';
import { defaultTimeline } from './timeline';
import { needsFrames, updateAnimations } from './updates';

export { Animation, CSSAnimation, CSSTransition, defaultTimeline, KeyframeEffect };
export { AnimationPlaybackEvent } from './animation';
export { AnimationEffect } from './effect';
export { AnimationTimeline, DocumentTimeline } from './timeline';

Object.assign(scriptedAnimations, { apply: applyEffects, update: updateAnimations, needsFrames });

/** https://drafts.csswg.org/web-animations-1/#dom-animatable-animate */
export function animate(this: Element, keyframes: unknown, options: unknown = undefined): Animation {
  requireArguments(arguments.length, 1);
  const effect = new KeyframeEffect(this, keyframes, options);
  if (effect.pseudoElement) warnMissing(`drawing an animation of ${effect.pseudoElement}`);
  const { id = '', timeline } = (isObject(options) ? options : {}) as { id?: unknown; timeline?: unknown };
  const animation = new Animation(effect, timeline);
  animation.id = id;
  animation.play();
  return animation;
}

/** Transitions come first, then CSS animations, then those of scripts. */
const classOf = ({ object }: Playback): number =>
  object instanceof CSSTransition ? 0 : object instanceof CSSAnimation ? 1 : 2;

/** Of an element, a document or a shadow root. */
export function getAnimations(this: Node, options: { subtree?: unknown } | undefined = undefined): unknown[] {
  const { subtree } = toDictionary(options);
  const isWanted = ({ target, pseudoElement }: Effect): boolean => {
    if (!target) return false;
    if (!('tagName' in this)) return rootOf(target) === this;
    return subtree ? contains(this, target) : target === this && !pseudoElement;
  };
  followCssAnimations(true);
  return [...registry.live]
    .filter(({ effect, replaceState }) => effect && replaceState !== 'removed' && isWanted(effect) && effect.isRelevant)
    .sort((a, b) => classOf(a) - classOf(b) || a.order - b.order)
    .map(({ object }) => object);
}
