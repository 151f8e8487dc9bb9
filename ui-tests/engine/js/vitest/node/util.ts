/** The parts of `node:util`, `node:assert` and `node:async_hooks` that packages for the browser reach for. */

import { format } from '../console';

type Callback = (...args: unknown[]) => unknown;

const CUSTOM_PROMISE = Symbol.for('nodejs.util.promisify.custom');

function promisify(original: Callback): Callback {
  return (
    Reflect.get(original, CUSTOM_PROMISE) ??
    function (this: unknown, ...args: unknown[]): Promise<unknown> {
      return new Promise((resolve, reject) => {
        original.call(this, ...args, (error: unknown, value: unknown) => (error ? reject(error) : resolve(value)));
      });
    }
  );
}

const tagged =
  (...tags: string[]) =>
  (value: unknown): boolean =>
    tags.includes(Object.prototype.toString.call(value).slice('[object '.length, -1));

export const util = {
  format,
  formatWithOptions: (_: object, ...values: unknown[]): string => format(...values),
  inspect: Object.assign((value: unknown) => format('%O', value), { custom: Symbol.for('nodejs.util.inspect.custom') }),
  promisify: Object.assign(promisify, { custom: CUSTOM_PROMISE }),
  deprecate: (original: Callback): Callback => original,
  debuglog: (): Callback => Object.assign(() => {}, { enabled: false }),
  inherits(child: Callback, parent: Callback): void {
    Object.defineProperty(child, 'super_', { value: parent, writable: true, configurable: true });
    Object.setPrototypeOf(child.prototype, parent.prototype);
  },
  types: {
    isDate: tagged('Date'),
    isRegExp: tagged('RegExp'),
    isPromise: tagged('Promise'),
    isMap: tagged('Map'),
    isSet: tagged('Set'),
    isNativeError: tagged('Error'),
    isUint8Array: tagged('Uint8Array'),
    isArrayBuffer: tagged('ArrayBuffer'),
    isAnyArrayBuffer: tagged('ArrayBuffer', 'SharedArrayBuffer'),
    isAsyncFunction: tagged('AsyncFunction', 'AsyncGeneratorFunction'),
  },
};

function check(holds: unknown, message: unknown, otherwise: () => string): void {
  if (holds) return;
  if (message instanceof Error) throw message;
  throw Object.assign(new Error(String(message ?? otherwise())), { name: 'AssertionError', code: 'ERR_ASSERTION' });
}

const comparison =
  (operator: string, holds: (actual: unknown, expected: unknown) => boolean) =>
  (actual: unknown, expected: unknown, message?: unknown): void =>
    check(holds(actual, expected), message, () => format(`%O ${operator} %O`, actual, expected));

const ok = (value: unknown, message?: unknown): void =>
  check(value, message, () => 'The expression evaluated to a falsy value');

export const assert = Object.assign((value: unknown, message?: unknown) => ok(value, message), {
  ok,
  fail: (message?: unknown): void => check(false, message, () => 'Failed'),
  equal: comparison('==', (actual, expected) => actual == expected || Object.is(actual, expected)),
  strictEqual: comparison('===', Object.is),
  notStrictEqual: comparison('!==', (actual, expected) => !Object.is(actual, expected)),
});

/**
 * QuickJS cannot carry a value across an `await`. A store stays in place until the promise that its callback gave has
 * settled, which is right unless two such calls overlap. MSW's `server.boundary` is the usual caller.
 */
export function asyncLocalStorage(unsupported: (what: string) => never): unknown {
  return class AsyncLocalStorage {
    #store: unknown;
    #isWaiting = false;

    getStore(): unknown {
      return this.#store;
    }

    disable(): void {
      this.#store = undefined;
    }

    enterWith(): never {
      return unsupported('AsyncLocalStorage.enterWith');
    }

    run(store: unknown, callback: Callback, ...args: unknown[]): unknown {
      if (this.#isWaiting) unsupported('AsyncLocalStorage in overlapping calls');
      const outer = this.#store;
      const leave = (): void => {
        this.#store = outer;
        this.#isWaiting = false;
      };
      this.#store = store;
      try {
        const result = callback(...args);
        this.#isWaiting = result instanceof Promise;
        return result instanceof Promise ? result.finally(leave) : result;
      } finally {
        if (!this.#isWaiting) leave();
      }
    }
  };
}
