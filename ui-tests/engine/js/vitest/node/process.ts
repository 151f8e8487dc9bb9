/** `process`, and `import.meta.env`, which Vitest backs with `process.env`. */

import { loadModule } from '../../idl/lazy';
import type * as localTime from '../../intl/local-time';
import { clock } from '../../loop/tasks';
import { native } from '../../native';
import { tab } from '../../web/tab';
import { write } from '../console';
import { job, needsNode } from '../worker';
import { newEmitter } from './events';
import { nextTick } from './timers';

type Variables = Record<string | symbol, unknown>;

/** `Date` as it is in UTC. A zone is laid over that, and never over another zone. */
const inUtc = { methods: Object.getOwnPropertyDescriptors(Date.prototype), parse: Date.parse, type: Date };

/** As in Node, a name that is no zone means UTC. */
function setTimeZone(name: string): void {
  const zone = /^(Etc\/)?(UTC0?|GMT)$/.test(name) ? 'UTC' : (native.zoneName(name) ?? 'UTC');
  if (zone === tab.timeZone) return;
  tab.timeZone = zone;
  Object.defineProperties(inUtc.type.prototype, inUtc.methods);
  inUtc.type.parse = inUtc.parse;
  loadModule<typeof localTime>('intl/local-time.ts').useTimeZone(zone);
}

const env = new Proxy({} as Variables, {
  set(variables, name, value) {
    if (name === 'TZ') setTimeZone(String(value));
    return Reflect.set(variables, name, String(value));
  },
  deleteProperty(variables, name) {
    if (name === 'TZ') setTimeZone(job.assignment.timeZone);
    return Reflect.deleteProperty(variables, name);
  },
});

const isFlag = (name: string | symbol): boolean => name === 'DEV' || name === 'PROD' || name === 'SSR';

export const metaEnv = new Proxy(env, {
  get: (_, name) => (isFlag(name) ? Boolean(env[name]) : env[name]),
  set: (_, name, value) => Reflect.set(env, name, isFlag(name) ? (value ? '1' : '') : value),
});

function output(stream: 'stdout' | 'stderr'): object {
  const print = (text: unknown): boolean => {
    write(stream, String(text).replace(/\n$/, ''));
    return true;
  };
  return Object.assign(newEmitter(), { fd: stream === 'stdout' ? 1 : 2, isTTY: false, write: print });
}

const nanoseconds = (): bigint => BigInt(Math.round(clock.now * 1e6));

function hrtime([seconds, rest] = [0, 0]): number[] {
  const passed = nanoseconds() - BigInt(seconds) * 1_000_000_000n - BigInt(rest);
  return [Number(passed / 1_000_000_000n), Number(passed % 1_000_000_000n)];
}

export const process = Object.assign(newEmitter(), {
  env,
  nextTick,
  title: 'node',
  pid: 1,
  release: { name: 'node' },
  features: {},
  execArgv: [],
  stdout: output('stdout'),
  stderr: output('stderr'),
  hrtime: Object.assign(hrtime, { bigint: nanoseconds }),
  uptime: (): number => clock.now / 1000,
  cwd: (): string => job.assignment.process.cwd,
  emitWarning: (warning: unknown): void => write('stderr', String(warning)),
  chdir: (): never => needsNode('process.chdir'),
  memoryUsage: (): never => needsNode('process.memoryUsage'),
  exit(code: unknown): never {
    throw new Error(`process.exit unexpectedly called with "${code}"`);
  },
  [Symbol.toStringTag]: 'process',
});

export function startProcess(): void {
  const { assignment } = job;
  const { platform, arch, versions, execPath } = assignment.process;
  Object.assign(process, { platform, arch, versions, execPath, version: `v${versions.node}`, argv: [execPath] });
  Object.assign(env, assignment.env, { VITEST_POOL_ID: 1, VITEST_WORKER_ID: job.file + 1 });
  setTimeZone(assignment.timeZone);
  Object.assign(metaEnv, assignment.config.env, { SSR: assignment.environment === 'node' });
}
