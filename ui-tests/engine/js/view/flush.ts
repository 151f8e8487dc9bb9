/** Decides when style and layout have to be resolved again, and has the engine do it. */

import { probe } from '../loop/probe';
import { clock } from '../loop/tasks';
import { native } from '../native';
import { renewMirror } from './mirror';

export const layoutState = {
  /** Whether the page has changed since the last pass. Only the mirror sets it. */
  dirty: true,
  animating: false,
  /** Goes up whenever a box may have moved, so that observers can skip their work when none has. */
  generation: 0,
  /** Goes up when the tree, a style or a state has changed, or an animation has begun or ended. */
  changes: 0,
  /** JSON lists of animation notices that have not been delivered. */
  notices: [] as string[],
};

/** Work that was put off until something needs the engine's tree to be complete. */
export const beforeLayout: (() => void)[] = [];

/** The Web Animations API fills these in when a page first uses it. */
export const scriptedAnimations = {
  /** Gives elements the styles that their effects have at present. */
  apply: (): void => {},
  /** Settles promises and sends events. */
  update: (): void => {},
  needsFrames: (): boolean => false,
};

let resolvedAt = 0;

function resolve(hasChanged: boolean): void {
  if (layoutState.dirty) for (const prepare of beforeLayout) prepare();
  const notices = native.layout(clock.now);
  if (notices) layoutState.notices.push(notices);
  if (hasChanged || /start|end|cancel/.test(notices ?? '')) layoutState.changes++;
  layoutState.dirty = false;
}

export function flushLayout(): void {
  const hasChanged = layoutState.dirty;
  scriptedAnimations.apply();
  if (!layoutState.dirty && !(layoutState.animating && resolvedAt !== clock.now)) return;
  probe.span('layout.compute', () => resolve(hasChanged));
  resolvedAt = clock.now;
  layoutState.animating = native.isAnimating();
  layoutState.generation++;
  if (layoutState.notices.length === 0 && native.wantsRenewal()) probe.span('layout.renew', renewMirror);
}
