/** What Stylo does for animations. Values are CSS text. */

import type { Handle } from '../../native';

export interface Easing {
  text: string;
  /** `before` is set ahead of the first iteration, where a step has not been taken yet. */
  at(progress: number, before: boolean): number;
}

/** A CSS animation or transition that has not ended. */
export interface CssMotion {
  node: Handle;
  isTransition: boolean;
  /** Of the keyframes, or of the property. */
  name: string;
  ageMs: number;
  delayMs: number;
  durationMs: number;
  /** Null for one that never ends. */
  count: number | null;
  paused: boolean;
}

declare module '../../native' {
  interface Natives {
    /** These two are undefined for invalid text. */
    parseEasing(text: string): Easing | undefined;
    specifiedValue(property: string, value: string): string | undefined;
    isAnimatable(property: string): boolean;
    /** Longhands and their computed values in turn, for a declaration in a child of `parent`. */
    keyframeValues(parent: Handle, property: string, value: string): string[];
    /** These two are undefined for values that can only be switched between. */
    interpolate(longhand: string, from: string, to: string, progress: number): string | undefined;
    addValues(longhand: string, first: string, second: string, accumulate: boolean): string | undefined;
    /** JSON of `CssMotion[]`. */
    cssMotions(): string;
  }
}
