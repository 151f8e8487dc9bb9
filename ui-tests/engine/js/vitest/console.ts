/** `console`, whose output the parent prints with the name of the test that wrote it. */

import { emit } from './worker';

type Stream = 'stdout' | 'stderr';

/** The runner fills these in. */
export const logging = {
  format: (...values: unknown[]): string => values.map(String).join(' '),
  currentTest: (): string | undefined => undefined,
};

export const format = (...values: unknown[]): string => logging.format(...values);

export function write(stream: Stream, text: string): void {
  emit({ log: { stream, test: logging.currentTest(), text } });
}

const writer =
  (stream: Stream) =>
  (...values: unknown[]): void =>
    write(stream, format(...values));

export function createConsole(): object {
  const each = (names: string, make: () => unknown): [string, unknown][] =>
    names.split(' ').map((name) => [name, make()]);
  return Object.fromEntries([
    ...each('log info debug dir dirxml table group groupCollapsed', () => writer('stdout')),
    ...each('warn error trace', () => writer('stderr')),
    ...each('groupEnd time timeEnd timeLog timeStamp count countReset clear profile profileEnd', () => () => {}),
    [
      'assert',
      (holds: unknown, ...values: unknown[]) => void (holds || write('stderr', format('Assertion failed:', ...values))),
    ],
  ]);
}
