/** `process`, and `import.meta.env`, which Vitest backs with `process.env`. */

import { clock } from '../../loop/tasks';
import { write } from '../console';
import { job, needsNode, worker } from '../worker';
import { newEmitter } from './events';
import { nextTick } from './timers';

type Variables = Record<string | symbol, unknown>;

const env = new Proxy({} as Variables, {
  set(variables, name, value) {
    if (name === 'TZ') worker.setTimeZone(String(value));
    return Reflect.set(variables, name, String(value));
  },
  deleteProperty(variables, name) {
    if (name === 'TZ') worker.setTimeZone(undefined);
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
  Object.assign(metaEnv, assignment.config.env, { SSR: assignment.environment === 'node' });
}
