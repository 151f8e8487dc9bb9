/** The entry of a Vitest worker. It preloads packages, and a fork of it then runs one test file. */

import '../main';
import { loadModule } from '../idl/lazy';
import { checkpoint } from '../loop/callbacks';
import { step } from '../view/frames';
import { clock, nextDue, runDueTasks } from '../loop/tasks';
import { automation } from './automation';
import type * as browserMode from './browser/mode';
import { setUpEnvironment } from './environment';
import { newUses, preload as preloadUses } from './modules/packages';
import { sourceIds } from './modules/sources';
import { runTicks } from './node/timers';
import type { SuiteFailure } from './protocol';
import { describe, runFile } from './runner';
import { ask, emit, job } from './worker';

/** How long, on the virtual clock, frames alone may keep a file waiting that has no timer left. */
const MAX_IDLE_MS = 60_000;
const STUCK = 'the file awaits something that cannot happen: no timer, frame or request is left';

/** Runs jobs, tasks and frames until the promise settles. The clock moves only when nothing else can run. */
function finish<T>(promise: Promise<T>): T {
  let outcome: { value: T } | { error: unknown } | undefined;
  promise.then(
    (value) => (outcome = { value }),
    (error) => (outcome = { error }),
  );
  let busyAt = clock.now;
  for (;;) {
    checkpoint();
    if (outcome && 'error' in outcome) throw outcome.error;
    if (outcome) return outcome.value;
    if (runTicks() || runDueTasks() || automation.runNextStep()) continue;
    if (nextDue() < Infinity) busyAt = clock.now;
    else if (clock.now >= busyAt + MAX_IDLE_MS) throw new Error(STUCK);
    step(Math.min(nextDue(), nextDue() < Infinity ? Infinity : busyAt + MAX_IDLE_MS));
  }
}

function startBrowserMode(runner: Record<string, unknown>): void {
  automation.attach();
  loadModule<typeof browserMode>('vitest/browser/mode.ts').start(runner);
}

export function preload(uses: string): void {
  preloadUses(JSON.parse(uses));
}

export function run(file: number): void {
  let suites: SuiteFailure[];
  try {
    job.file = file;
    job.assignment = ask('assignment');
    setUpEnvironment();
    suites = finish(runFile(job.assignment.environment === 'browser' ? startBrowserMode : () => {}));
  } catch (error) {
    suites = [{ names: [], errors: [describe(error)] }];
  }
  const counts = Reflect.get(globalThis, '__VITEST_COVERAGE__');
  if (counts) ask('addCoverage', counts);
  emit({ done: { suites, sources: [...sourceIds], uses: newUses } });
}
