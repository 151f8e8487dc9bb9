/** What every engine gives back for a file, and the script that collects it from testharness.js. */

export interface Subtest {
  name: string;
  passed: boolean;
  message?: string;
}

export interface Outcome {
  subtests: Subtest[];
  /** Why the file did not run to its end, if it did not. */
  error?: string;
}

export interface Engine {
  run(file: import('./files.ts').TestFile): Promise<Outcome>;
  close(): Promise<void>;
}

/** Runs before the page does. Once testharness.js is done, `wptOutcome` holds the JSON of an `Outcome`. */
export const COLLECTOR = `
  self.GLOBAL = { isWindow: () => true, isWorker: () => false };
  document.addEventListener('load', function hook({ target }) {
    if (!String(target.src).endsWith('/testharness.js')) return;
    document.removeEventListener('load', hook, true);
    const { stringify } = JSON;
    setup({ output: false });
    add_completion_callback((tests, status) => {
      const subtests = tests.map(({ name, status, message }) =>
        status === 0 ? { name, passed: true } : { name, passed: false, message: String(message).slice(0, 300) });
      self.wptOutcome = stringify({ subtests, error: status.status === 0 ? undefined : status.message ?? 'timeout' });
    });
  }, true);
`;

/** testharness.js gives up on a file after 10 s, or 60 s if it says that it is long. */
export const LIMIT_MS = 70_000;
