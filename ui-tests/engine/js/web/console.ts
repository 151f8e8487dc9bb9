/** `console`, which writes to the host's standard error. */

import { describeError } from '../loop/callbacks';
import { native } from '../native';

const MAX_DEPTH = 3;
const MAX_ITEMS = 100;

function inspect(value: unknown, depth: number): string {
  if (typeof value === 'string') return depth > 0 ? JSON.stringify(value) : value;
  if (typeof value === 'function') return `[function ${value.name}]`;
  if (typeof value !== 'object' || value === null) return String(value);
  if (value instanceof Error) return describeError(value);
  if (value instanceof Date || value instanceof RegExp) return String(value);
  if ('nodeName' in value) return `<${String(value.nodeName).toLowerCase()}>`;
  if (depth >= MAX_DEPTH) return '…';
  if (Array.isArray(value) || value instanceof Set || value instanceof Map) {
    return `[${[...value]
      .slice(0, MAX_ITEMS)
      .map((item) => inspect(item, depth + 1))
      .join(', ')}]`;
  }
  const fields = Object.entries(value).slice(0, MAX_ITEMS);
  return `{ ${fields.map(([key, item]) => `${key}: ${inspect(item, depth + 1)}`).join(', ')} }`;
}

function format([first, ...rest]: unknown[]): string {
  const fill = (specifier: string): string => {
    if (rest.length === 0) return specifier;
    const value = rest.shift();
    return specifier === '%c' ? '' : inspect(value, 0);
  };
  const head = typeof first === 'string' ? first.replace(/%[sdifoOc]/g, fill) : inspect(first, 0);
  return [head, ...rest.map((value) => inspect(value, 0))].join(' ').toWellFormed();
}

const writer =
  (level: string) =>
  (...values: unknown[]): void =>
    native.log(`console.${level}: ${format(values)}`);

const PRINTING = 'log info debug warn error trace dir dirxml table group groupCollapsed'.split(' ');
const SILENT = 'groupEnd time timeEnd timeLog timeStamp profile profileEnd count countReset clear'.split(' ');

export const console = {
  ...Object.fromEntries(PRINTING.map((level) => [level, writer(level)])),
  ...Object.fromEntries(SILENT.map((name) => [name, (): void => {}])),
  assert: (condition: unknown, ...values: unknown[]): void => void (condition || writer('assert')(...values)),
};
