/** Stands for `/@vite/client`, which the modules that Vite compiles expect: it adds style sheets and applies `define`. */

import { native } from '../native';
import { addImportedSheet } from './scripts';

type Scope = Record<string | symbol, unknown>;

export function updateStyle(_id: string, css: string): void {
  // Vite has made each URL in it absolute.
  addImportedSheet(css, `http://localhost${native.base}`);
}

/** Only hot reloading would call these. */
export function removeStyle(): void {}
export const createHotContext = (): undefined => undefined;
export const injectQuery = (url: string): string => url;

/** As Vite's dev server does, this sets globals and replaces no text. */
function define(name: string, code: string): void {
  const path = name.split('.');
  const inEnv = name.startsWith('import.meta.env.');
  if (path[0] === 'import' && !inEnv) return;
  let owner = (inEnv ? (globalThis as Scope)[Symbol.for('timetrial.env')] : globalThis) as Scope;
  for (const part of path.slice(inEnv ? 3 : 0, -1)) owner = (owner[part] ??= {}) as Scope;
  const value: unknown = (0, eval)(`(${code})`);
  // Packages still need the `NODE_ENV` that a bundler would have put into them.
  if (name === 'process.env') Object.assign(owner.env as object, value);
  else if (name !== 'process') Reflect.set(owner, path.at(-1)!, value);
}

for (const [name, code] of JSON.parse(native.defines) as string[][]) {
  try {
    define(name, code);
  } catch (error) {
    native.log(`warning: Vite's define of ${name} was passed over, since its value is no expression: ${error}`);
  }
}
