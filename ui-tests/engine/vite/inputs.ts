/** Notes the files and environment variables that the config and its plugins read, on which the cache depends. */

import childProcess from 'node:child_process';
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

/** The code of packages is known by the package manager's records, since there is too much of it to hash. */
const PACKAGE_CODE = /\/node_modules\/.*(\.([cm]?js|json|node|map|wasm|[cm]?ts)|\/[^.]*)$/;
const SYSTEM = /^\/(proc|sys|dev|etc|usr|System)\//;
/** Tools read these to find programs and to print. They count only if the config names them. */
const INCIDENTAL = /^(_|PATH|HOME|PWD|TMPDIR|TMP|TEMP|SHELL|USER|(COLOR)?TERM.*|.*_COLOR|LANG|LC_.*|XDG_.*|TZ)$/;

export const files = new Set<string>();
export const variables = new Set<string>();

export function noteFile(file: unknown): void {
  const name = file instanceof URL && file.protocol === 'file:' ? fileURLToPath(file) : file;
  if (typeof name !== 'string' || name.includes('\0')) return;
  const whole = path.resolve(name);
  if (!PACKAGE_CODE.test(whole) && !SYSTEM.test(whole)) files.add(whole);
}

/** Any word of a text that could name a variable. */
export function noteVariablesIn(text: string): void {
  for (const [word] of text.matchAll(/\b(?:[A-Z][A-Z\d_]+|npm_\w+)\b/g)) variables.add(word);
}

function before(owner: object, names: string[], note: (first: unknown) => void): void {
  const functions = owner as Record<string, (...values: unknown[]) => unknown>;
  for (const name of names) {
    functions[name] = new Proxy(functions[name], {
      apply(original, self, values: unknown[]): unknown {
        note(values[0]);
        return Reflect.apply(original, self, values);
      },
    });
  }
}

/** A config often asks git for the commit, to show as the app's version. */
function noteCommand(command: unknown): void {
  if (!/(^|\/)git\b/.test(String(command))) return;
  for (let dir = process.cwd(); dir !== path.dirname(dir); dir = path.dirname(dir)) {
    for (const name of ['HEAD', 'logs/HEAD', 'packed-refs']) files.add(path.join(dir, '.git', name));
  }
}

function watchEnvironment(): void {
  // Whoever copies the whole environment does not depend on each part of it.
  let copying = false;
  process.env = new Proxy(process.env, {
    ownKeys(target): (string | symbol)[] {
      copying = true;
      queueMicrotask(() => (copying = false));
      return Reflect.ownKeys(target);
    },
    get(target, name): unknown {
      if (!copying && typeof name === 'string' && !INCIDENTAL.test(name)) variables.add(name);
      return Reflect.get(target, name);
    },
    set: (target, name, value): boolean => Reflect.set(target, name, value),
  });
}

export function watchInputs(): void {
  before(fs, ['readFile', 'readFileSync'], noteFile);
  before(fs.promises, ['readFile'], noteFile);
  before(childProcess, ['exec', 'execSync', 'execFile', 'execFileSync', 'spawn', 'spawnSync'], noteCommand);
  syncBuiltinESMExports();
  watchEnvironment();
}
