/** Turns the engine's notices about CSS animations and transitions into events. */

import { fire } from '../dom/event-target';
import { AnimationEvent, TransitionEvent } from '../dom/events';
import type { Node } from '../dom/node';
import { inTreeOrder } from '../dom/tree';
import type { Handle } from '../native';
import { layoutState } from './flush';
import { nodeOf } from './mirror';

interface AnimationNotice {
  node: Handle;
  event: string;
  name: string;
  elapsed: number;
}

type Addressed = AnimationNotice & { target: Node };

/** The notices of one layout pass, by element in tree order and then by animation. */
function ordered(json: string): Addressed[] {
  const notices = (JSON.parse(json) as AnimationNotice[]).map((notice) => ({
    ...notice,
    target: nodeOf(notice.node)!,
  }));
  const byTarget = [...Map.groupBy(notices, ({ target }) => target)]
    .filter(([target]) => target)
    .sort(([a], [b]) => inTreeOrder(a, b));
  return byTarget.flatMap(([, own]) => [...Map.groupBy(own, ({ name }) => name).values()].flat());
}

export function deliverAnimationEvents(): void {
  if (layoutState.notices.length === 0) return;
  // Listeners may remove nodes, and handles are used again, so every target is looked up first.
  for (const { target, event, name, elapsed: elapsedTime } of layoutState.notices.splice(0).flatMap(ordered)) {
    if (!target.isConnected) continue;
    const init = { bubbles: true, elapsedTime, animationName: name, propertyName: name };
    fire(target, event.startsWith('animation') ? new AnimationEvent(event, init) : new TransitionEvent(event, init));
  }
}
