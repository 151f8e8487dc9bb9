/** Turns the engine's notices about CSS animations and transitions into events. */

import { fire } from "../dom/event-target";
import { AnimationEvent, TransitionEvent } from "../dom/events";
import { nodeOf } from "../dom/mirror";
import { layoutState } from "../layout/flush";
import type { Handle } from "../native";

interface AnimationNotice {
  node: Handle;
  event: string;
  name: string;
  elapsed: number;
}

export function deliverAnimationEvents(): void {
  if (layoutState.notices.length === 0) return;
  const notices = layoutState.notices.splice(0).flatMap((json) => JSON.parse(json) as AnimationNotice[]);
  // Listeners may remove nodes, and handles are used again, so every target is looked up first.
  const targets = notices.map(({ node }) => nodeOf(node));
  notices.forEach(({ event, name, elapsed: elapsedTime }, index) => {
    const target = targets[index];
    if (!target?.isConnected) return;
    const init = { bubbles: true, elapsedTime, animationName: name, propertyName: name };
    fire(target, event.startsWith("animation") ? new AnimationEvent(event, init) : new TransitionEvent(event, init));
  });
}
