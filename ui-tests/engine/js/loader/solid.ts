/** Solid 1.x's own Babel preset. This module is the entry of a second, bare QuickJS runtime. */

import { native } from '../native';
import { builtins, requirePath } from './commonjs';

interface Babel {
  packages: { types: unknown; template: unknown };
  transform(source: string, options: object): { code: string; map: object };
}

function assert(condition: unknown, message?: string): void {
  if (!condition) throw new Error(message ?? 'assertion failed');
}

const log = (...values: unknown[]): void => native.log(values.join(' '));
Object.assign(globalThis, { process: { env: {} }, console: { log, warn: log, error: log } });

let tools: { babel: Babel; preset: unknown } | undefined;

function loadTools(from: string): { babel: Babel; preset: unknown } {
  const babel = requirePath(native.resolve(from, '@babel/standalone/babel.min.js')) as Babel;
  builtins.set('@babel/types', babel.packages.types).set('@babel/core', babel.packages).set('assert', assert);
  return { babel, preset: requirePath(native.resolve(from, 'babel-preset-solid')) };
}

/** Compiles one file with the packages installed beside `from`, and returns its code and source map. */
export function compile(from: string, filename: string, source: string): string[] {
  const { babel, preset } = (tools ??= loadTools(from));
  const presets = [[preset, { generate: 'dom' }], ...(filename.endsWith('.tsx') ? ['typescript'] : [])];
  const { code, map } = babel.transform(source, { filename, presets, sourceMaps: true, highlightCode: false });
  return [code, JSON.stringify(map)];
}
