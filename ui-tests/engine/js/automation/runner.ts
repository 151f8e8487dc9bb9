/** The automation entry: loads a script, mounts its app, and runs its actions until it is done. */

import '../main';
import type { TestDefinition } from '../../types/test';
import { describeError } from '../loop/callbacks';
import { probe } from '../loop/probe';
import { missingApis } from '../web/missing';
import { fields } from './arguments';
import { checkApp, dispose, finish, followNavigation, mountApp, page, session, whileLoading } from './pages';
import { configure, SETTINGS } from './settings';
import { runNextStep } from './steps';
import { Ui } from './ui';

const STUCK =
  'the script awaits something that cannot happen. The clock only moves in ui.wait(), so a timer of its own never fires';

function definitionOf(module: { default?: unknown }): TestDefinition {
  if (module.default === undefined) throw new Error('the script must have `export default defineTest({ run })`');
  const test = fields('the test', module.default, ['app', ...SETTINGS, 'run']);
  if (typeof test.run !== 'function') throw new TypeError("the test's `run` must be a function");
  if (test.app !== undefined && typeof test.app !== 'function')
    throw new TypeError("the test's `app` must be a function");
  return module.default as TestDefinition;
}

/** A script can also change the page or queue tasks directly, and the next step must see the result. */
function proceed(): boolean {
  const { clock, layoutState, nextDue, settle } = page();
  if (!session.paused && (layoutState.dirty || nextDue() <= clock.now)) {
    const busy = nextDue() <= clock.now;
    settle();
    if (busy) return true;
  }
  return (!session.paused && followNavigation()) || runNextStep();
}

function runTest(script: string): void {
  const test = probe.span('js.mount', () => {
    const test = definitionOf(finish(import(script), whileLoading, 'the script never finished loading'));
    configure(test);
    mountApp(script, test);
    return test;
  });
  page().settle();
  checkApp();
  followNavigation();
  finish((async () => test.run(new Ui()))(), proceed, STUCK);
  // Steps that the script did not await still run, so that their failures count.
  while (runNextStep()) page().checkpoint();
  // So do the timers that are due, as one may hold the script's last check.
  if (!session.paused) page().runDueTasks();
  checkApp();
  dispose();
}

/** A library may have swallowed the error that a missing API caused, and the failure is then only its effect. */
function withMissingApis(failure: string): string {
  const names = missingApis().filter((name) => !failure.includes(name.split(' (')[0]));
  return names.length > 0 ? `${failure}\nnote: the app asked for what this host lacks: ${names.join(', ')}` : failure;
}

/** Returns why the test failed, or undefined if it passed. */
export function run(script: string): string | undefined {
  try {
    runTest(script);
    return undefined;
  } catch (error) {
    const failure = session.appFailure ?? describeError(error);
    // The picture of the failure needs the styles that were still waiting.
    page().flushLayout();
    return withMissingApis(failure);
  }
}
