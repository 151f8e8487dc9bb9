/**
 * Puts the values of effects into the layout engine. Blitz lets nothing into the cascade's level for animations, so
 * they follow the element's inline style, where only `!important` and CSS animations win over them.
 */

import type { Element } from '../../dom/element';
import { versions } from '../../dom/tree';
import { clock } from '../../loop/tasks';
import { computedValue } from '../computed';
import { flushLayout } from '../flush';
import { setAddedStyle } from '../mirror';
import type { Effect } from './effect';
import { registry } from './playback';
import { dependentLonghands, effectValue, hasTracks, presentValue, tracksOf } from './values';

/** What an element's style is without its effects. */
interface Base {
  /** The attributes that it was read with. */
  attributes: string;
  values: Map<string, string>;
  /** Undefined if no transition takes any time. */
  transitions?: { properties: string[]; durations: string[]; delays: string[] };
  /** The longhands that were last set. */
  animated: string[];
}

const bases = new Map<Element, Base>();
let sampledAt = '';
let isSampling = false;

const setAnimatedStyle = (element: Element, text: string): void => setAddedStyle(element, 'animations', text);
const attributesOf = (element: Element): string => `${element.getAttribute('class')}|${element.getAttribute('style')}`;

/** An effect starts no transition, so those of its longhands are turned off. */
function withoutTransitions({ transitions, animated }: Base): string {
  if (!transitions) return '';
  const { properties, durations, delays } = transitions;
  const times = (given: string[]): string =>
    [...properties.map((_, index) => given[index % given.length]), ...animated.map(() => '0s')].join();
  return `transition-property:${[...properties, ...animated].join()};transition-duration:${times(durations)};transition-delay:${times(delays)};`;
}

/** Takes the effects' values away, and resolves styles. */
function uncover(elements: Element[]): void {
  const guarded = elements.filter((element) => bases.get(element)?.transitions);
  for (const element of guarded) setAnimatedStyle(element, withoutTransitions(bases.get(element)!));
  if (guarded.length > 0) flushLayout();
  for (const element of elements) if (bases.delete(element)) setAnimatedStyle(element, '');
}

function readBase(element: Element, stack: Effect[]): Base {
  const [properties, durations, delays] = ['property', 'duration', 'delay'].map((part) =>
    computedValue(element, `transition-${part}`).split(', '),
  );
  const moves = properties[0] !== 'none' && [...durations, ...delays].some((time) => parseFloat(time) > 0);
  return {
    attributes: attributesOf(element),
    values: new Map(stack.flatMap(dependentLonghands).map((longhand) => [longhand, presentValue(element, longhand)])),
    transitions: moves ? { properties, durations, delays } : undefined,
    animated: [],
  };
}

function isCurrent(element: Element, stack: Effect[]): boolean {
  const base = bases.get(element);
  return (
    base?.attributes === attributesOf(element) &&
    stack.flatMap(dependentLonghands).every((longhand) => base.values.has(longhand))
  );
}

function prepare(stacks: Map<Element, Effect[]>): void {
  if (![...stacks.values()].flat().every(hasTracks)) flushLayout();
  const unread = [...stacks].filter(([element, stack]) => !isCurrent(element, stack));
  uncover(unread.map(([element]) => element));
  if (unread.length > 0) flushLayout();
  for (const [element, stack] of unread) bases.set(element, readBase(element, stack));
}

/** https://drafts.csswg.org/web-animations-1/#calculating-the-result-of-an-effect-stack */
function resultOf(element: Element, stack: Effect[]): Map<string, string> {
  const values = new Map<string, string>();
  for (const effect of stack) {
    const progress = effect.moment.progress!;
    for (const longhand of tracksOf(effect).keys()) {
      const below = values.get(longhand) ?? bases.get(element)!.values.get(longhand) ?? '';
      values.set(longhand, effectValue(effect, longhand, progress, below));
    }
  }
  return values;
}

/** The effects that style an element now, in composite order. `kept` counts even if it has been removed. */
function effectsInEffect(kept?: Effect): Effect[] {
  const playbacks = [...registry.live].filter(
    ({ replaceState, effect }) => replaceState !== 'removed' && effect !== kept,
  );
  if (kept?.playback) playbacks.push(kept.playback);
  return playbacks
    .sort((a, b) => a.order - b.order)
    .flatMap(({ effect }) => effect ?? [])
    .filter(
      (effect) =>
        effect.keyframes.length > 0 &&
        effect.target?.isConnected &&
        !effect.pseudoElement &&
        effect.moment.progress !== null,
    );
}

function sampling<T>(work: () => T): T {
  isSampling = true;
  try {
    return work();
  } finally {
    isSampling = false;
  }
}

/** Brings every element's animated style to the present. Each flush of layout begins with it. */
export function applyEffects(): void {
  if (isSampling || (registry.live.size === 0 && bases.size === 0)) return;
  const state = `${clock.now} ${registry.revision} ${versions.any}`;
  if (state === sampledAt) return;
  sampledAt = state;
  sampling(() => {
    const stacks = Map.groupBy(effectsInEffect(), ({ target }) => target!);
    uncover([...bases.keys()].filter((element) => !stacks.has(element)));
    prepare(stacks);
    for (const [element, stack] of stacks) {
      const [base, values] = [bases.get(element)!, resultOf(element, stack)];
      base.animated = [...new Set([...base.animated, ...values.keys()])];
      setAnimatedStyle(
        element,
        withoutTransitions(base) + [...values].map(([longhand, value]) => `${longhand}:${value}`).join(';'),
      );
    }
  });
}

/** The values of an effect's longhands, with the effects above it left out. */
export function valuesUpTo(effect: Effect): Map<string, string> {
  const target = effect.target!;
  const stack = effectsInEffect(effect).filter(
    (each) => each.target === target && each.playback!.order <= effect.playback!.order,
  );
  sampledAt = '';
  return sampling(() => {
    prepare(new Map([[target, stack]]));
    const values = [...resultOf(target, stack)];
    return new Map(values.filter(([longhand]) => tracksOf(effect).has(longhand)));
  });
}

/** Gives an element some declarations for one pass of style. */
export function restyleOnceWith(element: Element, declarations: string): void {
  sampledAt = '';
  sampling(() => {
    uncover([element]);
    setAnimatedStyle(element, declarations);
    flushLayout();
    setAnimatedStyle(element, '');
  });
}
