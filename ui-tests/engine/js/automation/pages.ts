/** The page that a script is on, and the move from one page to the next. */

import type { TestDefinition } from '../../types/test';
import { loadModule } from '../idl/lazy';
import { probe } from '../loop/probe';
import { type Navigation, tab } from '../web/tab';
import * as first from './page';
import type * as realms from './realms';

export type Page = typeof first;

/** An entry module may await a timer or a slow route before it mounts. The clock follows it for this long. */
const MOUNT_MS = 5000;
const MAX_REDIRECTS = 20;

let current: Page = first;
let requested: Navigation | undefined;
let mounted: { script: string; test: TestDefinition; disposer: unknown } | undefined;

export const session = {
  paused: false,
  /** The first error that nothing in the app caught. It fails the test, whatever the script does about it. */
  appFailure: undefined as string | undefined,
};

function watchForFailures(each: Page): void {
  each.uncaught.fail = (problem) => void (session.appFailure ??= each.describeUncaught(problem));
}
watchForFailures(first);

export function checkApp(): void {
  if (session.appFailure !== undefined) throw new Error(session.appFailure);
}

export function page(): Page {
  return current;
}

export function scriptFile(): string | undefined {
  return mounted?.script;
}

/** The virtual time since the test began. Each page's own clock starts at 0. */
export function now(): number {
  return tab.arrival.elapsed + current.clock.now;
}

/** Runs promise jobs and `progress` in turn until the promise settles. */
export function finish<T>(promise: Promise<T>, progress: () => boolean, stuck: string): T {
  let outcome: (() => T) | undefined;
  const rethrow = (error: unknown) => (): never => {
    throw error;
  };
  promise.then(
    (value) => (outcome = () => value),
    (error) => (outcome = rethrow(error)),
  );
  for (;;) {
    current.checkpoint();
    checkApp();
    if (outcome) return outcome();
    if (!progress()) throw new Error(stuck);
  }
}

export function whileLoading(): boolean {
  if (current.runDueTasks()) return true;
  if (current.nextDue() > MOUNT_MS) return false;
  current.step(MOUNT_MS);
  return true;
}

/** Loads the app into the current page. A page that asks for another meanwhile is not waited for. */
export function mountApp(script: string, test: TestDefinition): void {
  const left = new Promise<void>((resolve) => {
    tab.load = (navigation) => {
      requested = navigation;
      resolve();
    };
  });
  const disposer = finish(Promise.race([current.mount(test), left]), whileLoading, 'the app never finished loading');
  mounted = { script, test, disposer };
}

export function dispose(): void {
  if (typeof mounted?.disposer === 'function') mounted.disposer();
  current.checkpoint();
  checkApp();
}

function replacePage(navigation: Navigation): void {
  const { script, test } = mounted!;
  const { viewport } = current.current;
  dispose();
  current.unload();
  requested = undefined;
  tab.pagesLoaded++;
  navigation.commit();
  tab.arrival = { type: navigation.type, elapsed: now() };
  current = loadModule<typeof realms>('automation/realms.ts').openPage();
  watchForFailures(current);
  current.setViewport(viewport);
  // An `app` function and the modules that it uses must belong to the new page, so the script is loaded there too.
  const again = test.app && finish(current.importScript(script), whileLoading, 'the script never finished loading');
  mountApp(script, (again?.default as TestDefinition | undefined) ?? test);
}

/** Loads the page that has been asked for, if one has, and those that it asks for in turn. */
export function followNavigation(): boolean {
  if (!requested) return false;
  for (let loads = 0; requested; loads++) {
    if (loads > MAX_REDIRECTS)
      throw new Error(`the app loaded more than ${MAX_REDIRECTS} pages in a row, the last ${current.current.href}`);
    const navigation = requested;
    probe.span('js.mount', () => replacePage(navigation));
    current.settle();
    checkApp();
  }
  return true;
}

/** Moves to the next task or tick, but not past a time of `now()`. Returns whether the scene was updated. */
export function stepUntil(time: number): boolean {
  // Subtracting can fall just short in binary, and the clock would then never get there.
  const limit = time - tab.arrival.elapsed;
  const updated = current.step(tab.arrival.elapsed + limit < time ? limit + 1e-6 : limit);
  checkApp();
  return followNavigation() || updated;
}
