/** Decides when style and layout have to be resolved again, and has the engine do it. */

import { probe } from "../loop/probe";
import { clock } from "../loop/tasks";
import { native } from "../native";

export const layoutState = {
  /** Whether the tree has changed since the last pass. */
  dirty: true,
  animating: false,
  /** Goes up whenever a box may have moved, so that observers can skip their work when none has. */
  generation: 0,
  /** JSON lists of animation notices that have not been delivered. */
  notices: [] as string[],
};

/** Work that was put off until something needs the engine's tree to be complete. */
export const beforeLayout: (() => void)[] = [];

let resolvedAt = 0;

export function flushLayout(): void {
  if (!layoutState.dirty && !(layoutState.animating && resolvedAt !== clock.now)) return;
  if (layoutState.dirty) for (const prepare of beforeLayout) prepare();
  const notices = probe.span("layout.compute", () => native.layout(clock.now));
  if (notices) layoutState.notices.push(notices);
  resolvedAt = clock.now;
  layoutState.dirty = false;
  layoutState.animating = native.isAnimating();
  layoutState.generation++;
}
