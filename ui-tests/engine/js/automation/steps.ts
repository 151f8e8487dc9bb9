/** The queue of a script's actions. They run one at a time, between promise jobs and never inside one. */

import { describeError, describeUncaught, uncaught } from '../loop/callbacks';
import { advanceTo, step } from '../loop/frames';
import { probe } from '../loop/probe';
import { clock } from '../loop/tasks';
import { recorder } from './recorder';

/** How much virtual time a locator or an assertion retries for. */
const RETRY_MS = 5000;
const MAX_NAME_LENGTH = 200;

/** A failure that time may cure. Its message is only worked out if it is the last. */
export class NotYet {
  explain: () => string;

  constructor(explain: () => string) {
    this.explain = explain;
  }
}

export const session = {
  paused: false,
  /** The first error that nothing in the app caught. It fails the test, whatever the script does about it. */
  appFailure: undefined as string | undefined,
};

uncaught.fail = (problem) => void (session.appFailure ??= describeUncaught(problem));

export function checkApp(): void {
  if (session.appFailure !== undefined) throw new Error(session.appFailure);
}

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
    recorder.endStep(error instanceof Error ? error.message.toWellFormed() : describeError(error));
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
            message: `${name}: ${error instanceof Error ? error.message : describeError(error)}`,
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
    return work();
  });
}

/** Tries until it works, moving the clock in between. While the app is paused there is one try. */
export function retry<T>(attempt: () => T | NotYet): T {
  const limit = clock.now + RETRY_MS;
  for (;;) {
    const result = probe.span('js.resolve_action', attempt);
    if (!(result instanceof NotYet)) return result;
    if (session.paused) throw new Error(`${result.explain()} (checked once, as the app is paused)`);
    if (clock.now >= limit) throw new Error(`${result.explain()} (after ${RETRY_MS} ms of virtual time)`);
    if (!step(limit)) advanceTo(clock.now);
    checkApp();
  }
}
