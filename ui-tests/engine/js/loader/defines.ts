/** Vite's `define`. As its dev server does, this sets globals and replaces no text. */

import { native } from '../native';

type Scope = Record<string, unknown>;

function define(name: string, code: string): void {
  const path = name.split('.');
  let owner = globalThis as Scope;
  for (const part of path.slice(0, -1)) owner = (owner[part] ??= {}) as Scope;
  const value: unknown = (0, eval)(`(${code})`);
  // Packages still need the `NODE_ENV` that a bundler would have put into them.
  if (name === 'process.env') Object.assign((owner.env ??= {}) as object, value);
  else if (name === 'process')
    Object.assign(owner.process as object, { ...(value as object), ...(owner.process as object) });
  else Reflect.set(owner, path.at(-1)!, value);
}

export function applyDefines(): void {
  for (const [name, code] of JSON.parse(native.defines) as string[][]) {
    try {
      define(name, code);
    } catch (error) {
      native.log(`warning: Vite's define of ${name} was passed over, since its value is no expression: ${error}`);
    }
  }
}
