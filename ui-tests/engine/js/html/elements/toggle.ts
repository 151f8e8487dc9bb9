/** The `toggle` event, of which several changes in a row make one. */

import type { Element } from '../../dom/element';
import { fire } from '../../dom/event-target';
import { ToggleEvent } from '../../dom/events';
import { cancelTask, queueTask } from '../../loop/tasks';

const queued = new Map<Element, { task: number; oldState: string }>();
const stateName = (open: boolean): string => (open ? 'open' : 'closed');

/** Returns false if a listener cancelled the opening. */
export function announceToggle(element: Element, open: boolean, source: Element | null = null): boolean {
  const init = { cancelable: open, oldState: stateName(!open), newState: stateName(open), source };
  return fire(element, new ToggleEvent('beforetoggle', init));
}

export function queueToggle(element: Element, open: boolean, source: Element | null = null): void {
  const earlier = queued.get(element);
  if (earlier) cancelTask(earlier.task);
  const oldState = earlier?.oldState ?? stateName(!open);
  const task = queueTask(() => {
    queued.delete(element);
    fire(element, new ToggleEvent('toggle', { oldState, newState: stateName(open), source }));
  });
  queued.set(element, { task, oldState });
}
