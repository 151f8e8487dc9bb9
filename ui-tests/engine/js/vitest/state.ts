/** The state that Vitest's packages expect of the worker that they run in. */

import { forgetSource } from './modules/sources';
import { metaEnv } from './node/process';
import type { Frame } from './protocol';
import type { Task } from './tasks';
import { ask, emit, job } from './worker';

const SNAPSHOT_VERSION = '1';

function readIfThere(path: string): string | null {
  return ask('node', 'fs', ['existsSync'], [path])
    ? (ask('node', 'fs', ['readFileSync'], [path, 'utf8']) as string)
    : null;
}

/** Vitest writes an inline snapshot where the matcher's name starts, and QuickJS puts a call elsewhere on its line. */
function placeOfMatcher(frame: Frame): Frame {
  const [mapped = frame] = ask('mapFrames', [frame]);
  const lines = readIfThere(mapped.file)?.split('\n') ?? [];
  const matcher = /to(?:Match|ThrowErrorMatching)InlineSnapshot/g;
  for (let line = mapped.line; line <= lines.length; line++) {
    const places = [...lines[line - 1].matchAll(matcher)].map((match) => match.index + 1);
    const column = places.find((place) => line > mapped.line || place >= mapped.column) ?? places.at(-1);
    if (column !== undefined) return { ...mapped, line, column };
  }
  return mapped;
}

const snapshotEnvironment = {
  getVersion: (): string => SNAPSHOT_VERSION,
  getHeader: (): string => `// Vitest Snapshot v${SNAPSHOT_VERSION}, https://vitest.dev/guide/snapshot.html`,
  resolvePath: async (testPath: string): Promise<string> => ask('snapshotPath', testPath),
  resolveRawPath: async (testPath: string, raw: string): Promise<unknown> =>
    ask('node', 'path', ['resolve'], [testPath, '..', raw]),
  readSnapshotFile: async (path: string): Promise<string | null> => readIfThere(path),
  saveSnapshotFile: async (path: string, text: string): Promise<void> => ask('saveSnapshot', path, text),
  removeSnapshotFile: async (path: string): Promise<void> => ask('saveSnapshot', path, null),
  prepareDirectory: async (): Promise<void> => {},
  processStackTrace: placeOfMatcher,
};

export interface WorkerState {
  current?: Task;
  /** The teardowns of the fixtures whose scope is the worker. */
  cleanups: (() => unknown)[];
}

export function provideWorkerState(): WorkerState {
  const { config, path, environment, provided } = job.assignment;
  config.snapshotOptions.snapshotEnvironment = snapshotEnvironment;
  config.testNamePattern &&= new RegExp(config.testNamePattern);
  const cleanups: WorkerState['cleanups'] = [];
  const state = {
    config,
    metaEnv,
    current: undefined,
    filepath: path,
    providedContext: provided,
    ctx: { pool: environment === 'browser' ? 'browser' : config.pool, config, projectName: config.name },
    environment: { name: environment, viteEnvironment: environment === 'node' ? 'ssr' : 'client' },
    durations: { environment: 0, prepare: 0 },
    rpc: { snapshotSaved: async (snapshots: object): Promise<void> => emit({ snapshots }) },
    cleanups,
    onCleanup: (cleanUp: () => unknown): void => void cleanups.push(cleanUp),
    onCancel(): void {},
    moduleCache: { delete: forgetSource },
  };
  Object.defineProperty(globalThis, '__vitest_worker__', { value: state, configurable: true, writable: true });
  return state;
}
