/**
 * Node's modules. Each has the exports of the real one, so that any package loads. A function is one of three kinds:
 * the host has it, the service calls the real one, or calling it marks the test file as needing Node.
 */

import { ask, job, needsNode } from '../worker';
import type { Shape } from '../protocol';
import { Buffer, fromWire, toWire } from './buffer';
import { events } from './events';
import { fileUrl, pathOfUrl } from './paths';
import { process } from './process';
import { nodeTimers, wait } from './timers';
import { assert, asyncLocalStorage, util } from './util';

/** Functions that take and give plain data, and change nothing. */
const BY_SERVICE = new RegExp(
  `^(${[
    String.raw`path(/posix|/win32)?\..*`,
    String.raw`os\.(arch|platform|type|release|homedir|tmpdir|hostname|endianness|cpus|availableParallelism)`,
    String.raw`querystring\..*`,
    String.raw`util\.(stripVTControlCharacters|styleText)`,
    String.raw`net\.isIP(v[46])?`,
    String.raw`crypto\.(randomBytes|randomInt|hash)`,
    String.raw`fs\.(readFileSync|existsSync|readdirSync|realpathSync|promises\.readFile)`,
    String.raw`fs/promises\.readFile`,
  ].join('|')})$`,
);

/** The web's classes that Node's modules export too, taken before a test can replace them. */
const web: Record<string, unknown> = {};
const WEB_EXPORTS: Record<string, string[]> = {
  url: ['URL', 'URLSearchParams'],
  util: ['TextEncoder', 'TextDecoder'],
  buffer: ['Blob', 'File', 'atob', 'btoa'],
  perf_hooks: ['performance'],
  'stream/web': ['ReadableStream', 'WritableStream', 'TransformStream', 'TextEncoderStream', 'TextDecoderStream'],
};

interface WebCrypto {
  randomUUID(): string;
  getRandomValues(view: Uint8Array): Uint8Array;
  subtle: object;
}

export function keepWebExports(): void {
  for (const name of [...Object.values(WEB_EXPORTS).flat(), 'crypto']) web[name] = Reflect.get(globalThis, name);
}

/** The package loader sets this. It imports this module, so it cannot be imported here. */
export const loader = { createRequire: undefined as unknown as (path: string) => unknown };

function createHash(algorithm: string): object {
  const parts: Uint8Array[] = [];
  const bytes = Buffer as unknown as { from(...args: unknown[]): Uint8Array; concat(parts: Uint8Array[]): Uint8Array };
  const hash = {
    update(data: unknown, encoding?: string): object {
      parts.push(bytes.from(data, encoding));
      return hash;
    },
    digest: (encoding = 'buffer'): unknown =>
      fromWire(ask('node', 'crypto', ['hash'], [algorithm, toWire(bytes.concat(parts)), encoding])),
  };
  return hash;
}

function cryptoExports(): object {
  const webcrypto = web.crypto as WebCrypto;
  return {
    webcrypto,
    createHash,
    subtle: webcrypto.subtle,
    randomUUID: (): string => webcrypto.randomUUID(),
    getRandomValues: (view: Uint8Array): Uint8Array => webcrypto.getRandomValues(view),
    randomFillSync: (view: Uint8Array, start = 0, size = view.length - start): Uint8Array => {
      webcrypto.getRandomValues(view.subarray(start, start + size));
      return view;
    },
  };
}

const OWN: Record<string, () => object> = {
  assert: () => assert,
  'assert/strict': () => Object.assign(assert.ok.bind(null), assert, { equal: assert.strictEqual }),
  async_hooks: () => ({
    AsyncLocalStorage: asyncLocalStorage(needsNode),
  }),
  buffer: () => ({ Buffer }),
  crypto: cryptoExports,
  events: () => events,
  module: () => ({
    createRequire: (from: unknown): unknown => loader.createRequire(pathOfUrl(String(from))),
    isBuiltin,
  }),
  timers: () => ({ ...nodeTimers }),
  'timers/promises': () => ({ setTimeout: wait, setImmediate: (value: unknown) => wait(0, value) }),
  tty: () => ({ isatty: (): boolean => false }),
  url: () => ({
    fileURLToPath: (url: unknown): string => pathOfUrl(String(url)),
    pathToFileURL: (path: string): unknown =>
      Reflect.construct(web.URL as ObjectConstructor, [fileUrl(String(ask('node', 'path', ['resolve'], [path])))]),
  }),
  util: () => util,
  'util/types': () => util.types,
};

function standIn(module: string, member: string[]): object {
  const name = [module, ...member].join('.');
  if (!BY_SERVICE.test(name)) {
    return function (): never {
      needsNode(`node:${name}`);
    };
  }
  const argument = (value: unknown): unknown =>
    value instanceof Object && 'href' in value ? pathOfUrl(String(value)) : toWire(value);
  const call = (...args: unknown[]): unknown => {
    if (Object(args[1]).withFileTypes) needsNode(`node:${name} with withFileTypes`);
    const given = args.slice(0, args.findLastIndex((value) => value !== undefined) + 1);
    return fromWire(ask('node', module, member, given.map(argument)));
  };
  return name.includes('promises') ? async (...args: unknown[]) => call(...args) : call;
}

/** Adds to `own` what the real one has and it lacks. */
function complete(module: string, member: string[], shape: Shape, own?: object): unknown {
  if (shape.kind === 'data') return own ?? shape.value;
  const made = own ?? (shape.kind === 'function' ? standIn(module, member) : {});
  for (const name in shape.members) {
    const known = Object.hasOwn(made, name) ? Reflect.get(made, name) : undefined;
    // The members of one of the host's own functions or classes are its own business.
    if (known !== undefined && name !== 'types') continue;
    const value = complete(module, [...member, name], shape.members[name], known);
    Object.defineProperty(made, name, { value, writable: true, enumerable: true, configurable: true });
  }
  return made;
}

const modules = new Map<string, unknown>();

export function isBuiltin(specifier: string): boolean {
  return specifier.startsWith('node:') || job.assignment.builtins.includes(specifier);
}

function make(name: string): unknown {
  if (name === 'process') return process;
  if (name === 'console') return Reflect.get(globalThis, 'console');
  const classes = WEB_EXPORTS[name]?.map((exported) => [exported, web[exported]]);
  const own = classes ? { ...OWN[name]?.(), ...Object.fromEntries(classes) } : OWN[name]?.();
  return complete(name, [], ask('shape', name), own);
}

export function builtin(specifier: string): unknown {
  const name = specifier.replace(/^node:/, '');
  if (!modules.has(name)) modules.set(name, make(name));
  return modules.get(name);
}
