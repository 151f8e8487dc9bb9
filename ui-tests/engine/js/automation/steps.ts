/** The queue of a script's actions. They run one at a time, between promise jobs and never inside one. */

import { describeError, isError } from '../loop/callbacks';
import { probe } from '../loop/probe';
import { tab } from '../web/tab';
import { NotYet } from './not-yet';
import { checkApp, followNavigation, now, page, session, stepUntil } from './pages';
import { recorder } from './recorder';

export { checkApp, NotYet, session };

/** How much virtual time a locator or an assertion retries for. */
const RETRY_MS = 5000;
const MAX_NAME_LENGTH = 200;

const queue: (() => void)[] = [];

/** Runs the next action, and returns whether there was one. */
export function runNextStep(): boolean {
  const run = queue.shift();
  run?.();
  return run !== undefined;
}

function perform<T>(name: string, work: () => T): T {
  recorder.beginStep(
    name.slice(0, MAX_NAME_LENGTH).toWellFormed(),
    /^(wait|sleep)\b/.test(name) ? 'automation.wait' : 'automation.action',
  );
  try {
    const result = work();
    checkApp();
    recorder.endStep(null);
    return result;
  } catch (error) {
    recorder.endStep(isError(error) ? error.message.toWellFormed() : describeError(error));
    throw error;
  }
}

/** Queues a step that also works while the app is paused. */
export function observe<T>(name: string, work: () => T): Promise<T> {
  // Made now, so that its stack is the script's line and not the queue's.
  const failure = new Error();
  return new Promise((resolve, reject) => {
    queue.push(() => {
      try {
        resolve(perform(name, work));
      } catch (error) {
        reject(
          Object.assign(failure, {
            message: `${name}: ${isError(error) ? error.message : describeError(error)}`,
          }),
        );
      }
    });
  });
}

/** Queues a step that needs the app to be running. */
export function act<T>(name: string, work: () => T): Promise<T> {
  return observe(name, () => {
    if (session.paused) throw new Error('the app is paused; call ui.resume() first');
    const result = work();
    followNavigation();
    return result;
  });
}

/** Differs after any change to the page other than the progress of an animation. */
export function pageVersion(): string {
  page().flushLayout();
  return `${tab.pagesLoaded} ${page().layoutState.changes}`;
}

/** Moves the clock until another try may have another result. */
function awaitChange(failure: NotYet, frames: number, limit: number): void {
  const version = pageVersion();
  const { generation } = page().layoutState;
  do {
    if (!stepUntil(limit)) page().advanceTo(page().clock.now);
    checkApp();
    followNavigation();
  } while (
    failure.notYet === 'missing' &&
    now() < limit &&
    pageVersion() === version &&
    page().layoutState.generation - generation < frames
  );
}

/**
 * Tries until it works, moving the clock in between. While the app is paused there is one try.
 *
 * A search that found nothing is repeated when the page changes. While only an animation runs, which may be fading
 * something in, it is repeated after 1, 2, 4 and so on frames.
 */
export function retry<T>(attempt: () => T | NotYet): T {
  const limit = now() + RETRY_MS;
  for (let frames = 1; ;) {
    const result = probe.span('js.resolve_action', attempt);
    if (!(result instanceof NotYet)) return result;
    const why = (note: string): Error => new Error(`${result.explain()} (${note})`.replace('\n (', '\n('));
    if (session.paused) throw why('checked once, as the app is paused');
    if (now() >= limit) throw why(`after ${RETRY_MS} ms of virtual time`);
    const version = pageVersion();
    awaitChange(result, frames, limit);
    frames = pageVersion() === version ? 2 * frames : 1;
  }
}
