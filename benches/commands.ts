/** The wall time and the memory of whole commands. */

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Cost } from './tables.ts';

export interface Command {
  argv: string[];
  cwd?: string;
  env?: Record<string, string>;
}

export interface Started {
  pid: number;
  /** Its standard output. Rejects unless it exits with 0. */
  ended: Promise<string>;
}

const SAMPLE_MS = 5;

export const inRepository = (path: string): string => `${process.env.REPOSITORY}/${path}`;
export const program = (job: string): string => inRepository(`target/release/timetrial-${job}`);

export function start({ argv: [name, ...given], cwd, env }: Command): Started {
  const child = spawn(name, given, { cwd, env: { ...process.env, ...env }, stdio: ['ignore', 'pipe', 'pipe'] });
  let [stdout, stderr] = ['', ''];
  child.stdout.on('data', (text) => (stdout += text));
  child.stderr.on('data', (text) => (stderr += text));
  const ended = once(child, 'close').then(([code]) => {
    if (code !== 0) throw new Error(`${name} ${given.join(' ')} failed:\n${stdout}${stderr}`);
    return stdout;
  });
  return { pid: child.pid!, ended };
}

export async function wallMs(command: Command): Promise<number> {
  const started = performance.now();
  await start(command).ended;
  return performance.now() - started;
}

/** Empty if the process has ended. */
function proc(pid: number, file: string): string {
  try {
    return readFileSync(`/proc/${pid}/${file}`, 'utf8');
  } catch {
    return '';
  }
}

const megabytes = (text: string, field: string): number =>
  Number(new RegExp(`^${field}:\\s+(\\d+)`, 'm').exec(text)?.[1] ?? 0) / 1024;

/** A field of proc_pid_stat(5), by its number there. */
export const statField = (pid: number, field: number): number =>
  Number(proc(pid, 'stat').split(') ').at(-1)!.split(' ')[field - 3]);

/** User and system time, which Linux counts in hundredths of a second. 0 if the process has ended. */
const cpuFields = (pid: number, user: number): number => 10 * (statField(pid, user) + statField(pid, user + 1)) || 0;

/** The CPU time of the children that a process has waited for. */
export const childrenCpuMs = (pid: number): number => cpuFields(pid, 16);

/** The CPU time of a process so far, with that of those children. */
export const cpuMs = (pid: number): number => cpuFields(pid, 14) + childrenCpuMs(pid);

/** A process and its descendants. */
export function tree(root: number): number[] {
  const children = Map.groupBy(readdirSync('/proc').map(Number).filter(Number.isInteger), (pid) => statField(pid, 4));
  const below = (pid: number): number[] => [pid, ...(children.get(pid) ?? []).flatMap(below)];
  return below(root);
}

async function peak(command: Command, read: (pid: number) => number): Promise<Cost> {
  const [started, { pid, ended }] = [performance.now(), start(command)];
  const finished = ended.then(() => performance.now());
  let mb = 0;
  while ((await Promise.race([finished, sleep(SAMPLE_MS)])) === undefined) mb = Math.max(mb, read(pid));
  if (mb === 0) throw new Error('the memory could not be read from /proc');
  return { ms: (await finished) - started, mb };
}

/** The peak of the whole tree's proportional set size, in which a shared page counts once. Sampling it is slow. */
export const treePeakMb = async (command: Command): Promise<number> =>
  (
    await peak(command, (root) =>
      tree(root).reduce((total, pid) => total + megabytes(proc(pid, 'smaps_rollup'), 'Pss'), 0),
    )
  ).mb;

/** The wall time, and the kernel's peak RSS of the first process alone. */
export const ownCost = (command: Command): Promise<Cost> =>
  peak(command, (pid) => megabytes(proc(pid, 'status'), 'VmHWM'));
