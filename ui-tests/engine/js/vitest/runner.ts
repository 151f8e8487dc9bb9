/** Runs one test file with Vitest's own runner, and tells the parent what happens. */

import { current } from '../dom/current';
import { flushLayout } from '../view/flush';
import { logging } from './console';
import { acceptDeclaredStyles, type Expect } from './declared-styles';
import { eventsEqual } from './like-jsdom';
import { installMocks } from './modules/mocks';
import { fromVitest, vitestApi, vitestMajor } from './modules/own';
import { forgetSource, importFile } from './modules/sources';
import { wait } from './node/timers';
import type { Failure, Frame, SuiteFailure } from './protocol';
import { provideWorkerState } from './state';
import { failureOf, resultOf, suiteFailuresOf, type Task, testsOf } from './tasks';
import { unhandled } from './unhandled';
import { ask, emit, job, worker } from './worker';

type Call<Result = unknown> = (...args: unknown[]) => Result;
type Runner = Record<string, unknown>;

const GLOBALS = `suite test describe it chai expect assert expectTypeOf assertType vitest vi beforeAll afterAll
  beforeEach afterEach aroundAll aroundEach onTestFinished onTestFailed`.split(/\s+/);
const MAX_DOM_LENGTH = 50_000;

const mapFrames = (frames: Frame[]): Frame[] =>
  job.assignment?.env.TIMETRIAL_UI_HOST_FRAMES ? frames : ask('mapFrames', frames);

/** An error that did not go through Vitest's runner. */
export function describe(error: unknown): Failure {
  return failureOf(error, mapFrames);
}

/** Calls `extra` after one of the runner's own methods, if it has that one. */
export function after(runner: Runner, method: string, extra: (task: Task) => unknown): void {
  const own = runner[method] as Call | undefined;
  runner[method] = async (...args: unknown[]): Promise<void> => {
    await own?.apply(runner, args);
    await extra(args[0] as Task);
  };
}

function pageNow(): { dom?: string; picture?: string } {
  const { body } = current.document;
  if (!body?.firstChild) return {};
  const dom = fromVitest<Call<string>>('stringify')(body, Infinity, { maxLength: Infinity });
  flushLayout();
  return { dom: dom.slice(0, MAX_DOM_LENGTH), picture: worker.savePicture() };
}

/** Gives the function that reports a test as it stands. */
function reportProgress(runner: Runner): (test: Task) => void {
  const starts = new Map<Task, number>();
  const extras = new Map<Task, object>();
  const report = (test: Task): void => emit({ test: { ...resultOf(test, mapFrames), ...extras.get(test) } });
  after(runner, 'onCollected', (files) => (files as unknown as Task[]).flatMap(testsOf).forEach(report));
  after(runner, 'onBeforeRunSuite', worker.heartbeat);
  after(runner, 'onBeforeRunTask', (test) => {
    worker.heartbeat();
    starts.set(test, worker.wallMs());
    const result = resultOf(test, mapFrames);
    if (result.status === 'pending') emit({ test: { ...result, status: 'running' } });
  });
  // This comes before the `afterEach` hooks, which empty the page.
  after(runner, 'onTaskFinished', (test) => {
    extras.set(test, test.result?.state === 'fail' && !test.fails ? pageNow() : {});
  });
  after(runner, 'onAfterRunTask', (test) => {
    extras.set(test, { ...extras.get(test), durationMs: worker.wallMs() - starts.get(test)! });
    report(test);
    worker.heartbeat();
  });
  return report;
}

async function applyOptions(): Promise<void> {
  const { config } = job.assignment;
  const api = vitestApi();
  if (config.globals) for (const name of GLOBALS) if (name in api) Reflect.set(globalThis, name, api[name]);
  Object.assign((api.chai as { config: object }).config, config.chaiConfig);
  // Vitest 5 reads the second name.
  config.diffOptions = config._diffOptions =
    typeof config.diff === 'string' ? ((await importFile(config.diff)).default as object) : config.diff;
  for (const path of config.snapshotSerializers ?? []) {
    (api.expect as Record<string, Call>).addSnapshotSerializer((await importFile(path)).default);
  }
}

function createRunner(): Runner {
  const type = vitestApi().TestRunner ?? fromVitest('VitestTestRunner');
  const runner: Runner = Reflect.construct(type as Call, [job.assignment.config]);
  return Object.assign(runner, {
    importFile(path: string): Promise<unknown> {
      worker.heartbeat();
      forgetSource(path);
      return importFile(path);
    },
    onTestAnnotate: async (_: Task, annotation: object): Promise<object> => annotation,
    onTestArtifactRecord: async (_: Task, artifact: object): Promise<object> => artifact,
    // Tracing and the timing of imports belong to Vitest's own worker.
    trace: undefined,
    getImportDurations: undefined,
  });
}

/** `extend` adds what the environment needs to the runner. */
export async function runFile(extend: (runner: Runner) => unknown): Promise<SuiteFailure[]> {
  const state = provideWorkerState();
  fromVitest<Call>('setSafeTimers')();
  const format = fromVitest<Call<string>>('format');
  logging.format = vitestMajor() < 5 ? format : (...values) => format(values);
  logging.currentTest = () => state.current?.id;
  const processError = fromVitest<Call>('processError');
  unhandled.record = (error) => emit({ unhandled: describe(processError(error)) });
  installMocks();
  const expect = vitestApi().expect as Expect & { addEqualityTesters?: Call };
  expect.addEqualityTesters?.([eventsEqual]);
  if (job.assignment.environment !== 'browser') acceptDeclaredStyles(expect);
  await applyOptions();

  const runner = createRunner();
  await extend(runner);
  const report = reportProgress(runner);
  const { path } = job.assignment;
  const wanted = vitestMajor() < 3 ? path : { filepath: path };
  const [file] = await fromVitest<Call<Promise<Task[]>>>('startTests')([wanted], runner);
  for (const cleanUp of state.cleanups) await cleanUp();
  // Vitest, too, lets one round of timers run before it takes the environment down.
  await wait(0);
  testsOf(file).forEach(report);
  return suiteFailuresOf(file, mapFrames);
}
