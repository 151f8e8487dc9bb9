/** The natives of `src/vitest/worker/natives.rs`, and the two channels that they open: the service and the parent. */

import { native } from '../native';
import type { Assignment, Failure, Service, SuiteFailure, TestResult } from './protocol';

/** A compiled file. Its parameters are in `src/vitest/worker/packages.rs` and `modules/sources.ts`. */
export type Body = (...parameters: unknown[]) => unknown;

export type Condition = 'import' | 'require';

interface WorkerNatives {
  /** Sends a line of JSON to the service, and waits for the reply. */
  ask(request: string): string;
  emit(event: string): void;
  /** Starts the wall limit again. */
  heartbeat(): void;
  wallMs(): number;
  exit(): never;
  /** Undefined if there is no such file, and empty if the package leaves it out of its browser build. */
  resolvePackage(fromDir: string, specifier: string, condition: Condition, browser: boolean): string | undefined;
  compilePackage(path: string): { isModule: boolean; body: Body };
  /** Compiles code that returns a function. */
  compileSource(id: string, code: string): Body;
  readFile(path: string): string;
  /** Saves the page as a PNG in the output folder, and gives its name there. */
  savePicture(): string | undefined;
  /** Adds the natives of `automation/`, and gives the folder of their pictures. */
  attachAutomation(natives: object, testFile: string): string;
}

export const worker = native as unknown as WorkerNatives;

/** One file of a package, as it was found. A worker loads these before it forks the next test file. */
export interface Use {
  fromDir: string;
  specifier: string;
  condition: Condition;
  browser: boolean;
}

/** `Event` in `src/vitest/results.rs`. */
type Event =
  | { test: TestResult & { dom?: string; picture?: string } }
  | { log: { stream: 'stdout' | 'stderr'; test?: string; text: string } }
  | { unhandled: Failure }
  | { needsNode: string }
  | { snapshots: object }
  | { done: { suites: SuiteFailure[]; sources: string[]; uses: Use[] } };

// Tests can replace these.
const { parse, stringify } = JSON;

const wellFormed = (_: string, value: unknown): unknown => (typeof value === 'string' ? value.toWellFormed() : value);

export function emit(event: Event): void {
  worker.emit(stringify(event, wellFormed));
}

/** The test file that this process runs. */
export const job = { file: 0, assignment: undefined as unknown as Assignment };

export function ask<Name extends keyof Service>(
  method: Name,
  ...args: Parameters<Service[Name]>
): ReturnType<Service[Name]> {
  const { value, error } = parse(worker.ask(stringify({ file: job.file, method, args })));
  if (error) throw Object.assign(new Error(error.message), error.code && { code: error.code });
  return value;
}

/** Ends the file, and reports it as needing Node. An error would not do: a test could catch it, and pass. */
export function needsNode(what: string): never {
  emit({ needsNode: what });
  return worker.exit();
}
