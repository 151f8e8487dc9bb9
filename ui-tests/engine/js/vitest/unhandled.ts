/** Errors that nothing caught. They fail the run, by the same rules as in Vitest. */

import { uncaught } from '../loop/callbacks';

type Kind = 'uncaughtException' | 'unhandledRejection';

/** The runner fills these in. */
export const unhandled = {
  /** Gives it to a listener on `process`, and returns whether there was one. */
  offer: ((): boolean => false) as (kind: Kind, error: unknown) => boolean,
  record: ((): void => {}) as (error: unknown) => void,
};

export function reportUnhandled(error: unknown, kind: Kind): void {
  if (!unhandled.offer(kind, error)) unhandled.record(error);
}

interface Listening {
  addEventListener(type: string, ...rest: unknown[]): void;
  removeEventListener(type: string, ...rest: unknown[]): void;
}

/** An error on the window counts unless the test listens for such errors itself. */
function catchOnWindow(type: string, kind: Kind, errorOf: (event: Record<string, unknown>) => unknown): void {
  const window = globalThis as unknown as Listening;
  const [add, remove] = [window.addEventListener.bind(window), window.removeEventListener.bind(window)];
  let listeners = 0;
  add(type, (event: Record<string, unknown>) => {
    if (listeners === 0 && errorOf(event) !== undefined) reportUnhandled(errorOf(event), kind);
  });
  window.addEventListener = (name, ...rest) => {
    if (name === type) listeners++;
    add(name, ...rest);
  };
  window.removeEventListener = (name, ...rest) => {
    if (name === type && listeners > 0) listeners--;
    remove(name, ...rest);
  };
}

export function catchUnhandled(environment: string): void {
  const onWindow = uncaught.announce;
  const hearsRejections = environment === 'browser';
  if (environment !== 'node') catchOnWindow('error', 'uncaughtException', (event) => event.error);
  if (hearsRejections) catchOnWindow('unhandledrejection', 'unhandledRejection', (event) => event.reason ?? null);
  uncaught.fail = ({ kind, value }) =>
    reportUnhandled(value, kind === 'error' ? 'uncaughtException' : 'unhandledRejection');
  uncaught.announce = (problem) => {
    const isForWindow = problem.kind === 'error' ? environment !== 'node' : hearsRejections;
    if (!isForWindow || problem.value === undefined) return true;
    onWindow(problem);
    return false;
  };
}
