/** The automation entry: loads a script, mounts its app, and runs its actions until it is done. */

import '../main';
import type { TestDefinition } from '../../types/test';
import { setViewport } from '../css/media';
import { current } from '../dom/current';
import { flushLayout, layoutState } from '../layout/flush';
import { finishLoading, loadPage } from '../loader/page';
import { checkpoint, describeError } from '../loop/callbacks';
import { settle, step } from '../loop/frames';
import { probe } from '../loop/probe';
import { clock, nextDue, runDueTasks } from '../loop/tasks';
import { history } from '../web/history';
import { fields, viewport } from './arguments';
import { configure } from './settings';
import { checkApp, runNextStep, session } from './steps';
import { Ui } from './ui';

const STUCK =
  'the script awaits something that cannot happen. The clock only moves in ui.wait(), so a timer of its own never fires';
/** An entry module may await a timer or a slow route before it mounts. The clock follows it for this long. */
const MOUNT_MS = 5000;

/** Runs promise jobs and `progress` in turn until the promise settles. */
function finish<T>(promise: Promise<T>, progress: () => boolean, stuck: string): T {
  let outcome: (() => T) | undefined;
  const rethrow = (error: unknown) => (): never => {
    throw error;
  };
  promise.then(
    (value) => (outcome = () => value),
    (error) => (outcome = rethrow(error)),
  );
  for (;;) {
    checkpoint();
    checkApp();
    if (outcome) return outcome();
    if (!progress()) throw new Error(stuck);
  }
}

function whileLoading(): boolean {
  if (runDueTasks()) return true;
  if (nextDue() > MOUNT_MS) return false;
  step(MOUNT_MS);
  return true;
}

function definitionOf(module: { default?: unknown }): TestDefinition {
  if (module.default === undefined) throw new Error('the script must have `export default defineTest({ run })`');
  const test = fields('the test', module.default, [
    'app',
    'viewport',
    'url',
    'routes',
    'webSockets',
    'onDialog',
    'locale',
    'timeZone',
    'run',
  ]);
  if (typeof test.run !== 'function') throw new TypeError("the test's `run` must be a function");
  if (test.app !== undefined && typeof test.app !== 'function')
    throw new TypeError("the test's `app` must be a function");
  return test as TestDefinition;
}

/** Mounts the app, and returns whatever its `app` function did: a disposer, if that is a function. */
async function mount({ app }: TestDefinition): Promise<unknown> {
  if (!app) return loadPage();
  const root = current.document.body.appendChild(current.document.createElement('div'));
  root.id = 'root';
  const disposer = await app(root as never);
  finishLoading();
  return disposer;
}

/** A script can also change the page or queue tasks directly, and the next step must see the result. */
function proceed(): boolean {
  if (!session.paused && (layoutState.dirty || nextDue() <= clock.now)) {
    const busy = nextDue() <= clock.now;
    settle();
    if (busy) return true;
  }
  return runNextStep();
}

function runTest(script: string): void {
  const [test, disposer] = probe.span('js.mount', () => {
    const test = definitionOf(finish(import(script), whileLoading, 'the script never finished loading'));
    setViewport(viewport(test.viewport ?? current.viewport, 1));
    if (test.url !== undefined) history.replaceState(null, '', test.url);
    configure(test);
    return [test, finish(mount(test), whileLoading, 'the app never finished loading')] as const;
  });
  settle();
  checkApp();
  finish((async () => test.run(new Ui()))(), proceed, STUCK);
  // Steps that the script did not await still run, so that their failures count.
  while (runNextStep()) checkpoint();
  // So do the timers that are due, as one may hold the script's last check.
  if (!session.paused) runDueTasks();
  checkApp();
  if (typeof disposer === 'function') disposer();
  checkpoint();
  checkApp();
}

/** Returns why the test failed, or undefined if it passed. */
export function run(script: string): string | undefined {
  try {
    runTest(script);
    return undefined;
  } catch (error) {
    const failure = session.appFailure ?? describeError(error);
    // The picture of the failure needs the styles that were still waiting.
    flushLayout();
    return failure;
  }
}
