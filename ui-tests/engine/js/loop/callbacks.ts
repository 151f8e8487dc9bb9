/** Calls into app code as a browser does: errors are reported, and promise jobs run once the stack is empty. */

import { native } from '../native';

export interface Uncaught {
  kind: 'error' | 'rejection';
  value: unknown;
  promise?: object;
}

/** Where errors that nothing caught go. The window sets `announce`; automation sets `fail`. */
export const uncaught = {
  /** Tells the app, and returns false if the app handled it. */
  announce: (() => true) as (problem: Uncaught) => boolean,
  fail: (problem: Uncaught): void => native.log(describeUncaught(problem)),
  /** The API that an error is about, if the host lacks it. */
  missingApiOf: (() => undefined) as (error: unknown) => string | undefined,
};

const rejections = new Map<object, unknown>();
let depth = 0;
let announcing = false;

native.onRejection((promise, reason, handled) => {
  if (handled) return void rejections.delete(promise);
  rejections.set(promise, reason);
  // Noted now, as a library may yet swallow it.
  uncaught.missingApiOf(reason);
});

/** Also true for the errors of another page's realm. */
export function isError(value: unknown): value is Error {
  return value instanceof Error || /^\[object (Error|DOMException)]$/.test(Object.prototype.toString.call(value));
}

/** An error's message and source-mapped stack, or any other thrown value as text. */
export function describeError(value: unknown): string {
  // QuickJS throws null when it cannot even allocate the error.
  if (value === null) return 'null was thrown, which is also how running out of memory can show';
  if (!isError(value)) {
    try {
      return typeof value === 'object' ? JSON.stringify(value) : String(value);
    } catch {
      return Object.prototype.toString.call(value);
    }
  }
  const stack = String(value.stack ?? '').toWellFormed();
  const missing = uncaught.missingApiOf(value);
  const head = value.name === 'Error' ? value.message : `${value.name}: ${value.message}`;
  return `${head}${missing ? ` (${missing} is not supported by this host)` : ''}\n${native.mapStack(stack)}`
    .trimEnd()
    .toWellFormed();
}

export function describeUncaught({ kind, value }: Uncaught): string {
  return `${kind === 'error' ? 'uncaught error' : 'unhandled rejection'}: ${describeError(value)}`;
}

function report(problem: Uncaught): void {
  if (announcing) return uncaught.fail(problem);
  announcing = true;
  try {
    if (uncaught.announce(problem)) uncaught.fail(problem);
  } finally {
    announcing = false;
  }
}

export function reportError(value: unknown): void {
  report({ kind: 'error', value });
}

/** Runs the promise jobs, and only then judges rejections: a later job may be the one that catches. */
export function checkpoint(): void {
  if (depth > 0) return;
  depth++;
  try {
    native.drain();
    for (const [promise, value] of rejections) {
      rejections.delete(promise);
      report({ kind: 'rejection', value, promise });
      native.drain();
    }
  } finally {
    depth--;
  }
}

export function invoke(callback: () => unknown): void {
  depth++;
  try {
    callback();
  } catch (error) {
    reportError(error);
  } finally {
    depth--;
  }
  checkpoint();
}
