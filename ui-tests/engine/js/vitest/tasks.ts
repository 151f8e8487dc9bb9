/** Reads the tree of tasks that Vitest's runner makes. The host and the project's own Vitest both report through it. */

import type { Failure, Frame, SuiteFailure, TestResult } from './protocol.ts';

export interface Task {
  id: string;
  name: string;
  type: string;
  mode: string;
  fails?: boolean;
  suite?: Task;
  tasks?: Task[];
  filepath?: string;
  result?: { state: string; duration?: number; errors?: unknown[] };
}

type MapFrames = (frames: Frame[]) => Frame[];

/** Reads `at name (file:line:column)` and `at file:line:column`. */
export function parseStack(stack: string): Frame[] {
  return stack.split('\n').flatMap((text) => {
    const match = /^\s*at (?:(.*?) \()?(.+):(\d+):(\d+)\)?$/.exec(text);
    if (!match) return [];
    const name = match[1] === '<anonymous>' ? '' : (match[1] ?? '');
    return [{ function: name, file: match[2], line: Number(match[3]), column: Number(match[4]) }];
  });
}

/** `error` has been through Vitest's `processError`, which adds the diff. */
export function failureOf(error: unknown, map: MapFrames): Failure {
  if (typeof error !== 'object' || error === null) return { name: 'Unknown Error', message: String(error), frames: [] };
  const { name, message, diff, stack, cause } = error as Record<string, unknown>;
  const reason = cause instanceof Object && 'message' in cause ? `\nCaused by: ${cause.message}` : '';
  return {
    name: String(name ?? 'Unknown Error'),
    message: `${message ?? JSON.stringify(error)}${reason}`,
    diff: typeof diff === 'string' ? diff : undefined,
    frames: map(parseStack(String(stack ?? ''))),
  };
}

export function namesOf(task: Task): string[] {
  if (task.filepath !== undefined) return [];
  const outer = task.suite ? namesOf(task.suite) : [];
  // Vitest 1 puts a nameless suite around a file's own.
  return outer.length === 0 && !task.name && task.type === 'suite' ? [] : [...outer, task.name];
}

function statusOf({ mode, result }: Task): TestResult['status'] {
  if (result?.state === 'fail') return 'failed';
  if (result?.state === 'pass') return 'passed';
  if (mode === 'todo') return 'todo';
  return mode === 'skip' || result?.state === 'skip' ? 'skipped' : 'pending';
}

function errorsOf(task: Task, map: MapFrames): Failure[] {
  // A test that passed on a retry keeps the errors of its earlier tries.
  return task.result?.state === 'fail' ? (task.result.errors ?? []).map((error) => failureOf(error, map)) : [];
}

export function resultOf(test: Task, map: MapFrames): TestResult {
  return { id: test.id, names: namesOf(test), status: statusOf(test), errors: errorsOf(test, map) };
}

function everyTask(task: Task): Task[] {
  return [task, ...(task.tasks ?? []).flatMap(everyTask)];
}

export function testsOf(file: Task): Task[] {
  return everyTask(file).filter((task) => task.type !== 'suite');
}

export function suiteFailuresOf(file: Task, map: MapFrames): SuiteFailure[] {
  return everyTask(file)
    .filter((task) => task.type === 'suite')
    .map((suite) => ({ names: namesOf(suite), errors: errorsOf(suite, map) }))
    .filter(({ errors }) => errors.length > 0);
}
