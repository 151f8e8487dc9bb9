/** `timetrial-ui vitest` beside the project's own Vitest, on the same files and with React's development build. */

import assert from 'node:assert';
import { cpSync, readFileSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { availableParallelism } from 'node:os';
import path from 'node:path';
import { program, wallMs } from './commands.ts';
import { peerHeading, peerRow } from './tables.ts';

const [COPIES, ROUNDS] = [10, 3];
const WORKERS = String(availableParallelism());
/** Vitest's own default leaves one core to Vite. */
const EVERY_CORE = ['--maxWorkers', WORKERS];

/** How many tests of a JUnit report were not skipped. */
function testsRun(report: string): number {
  const xml = readFileSync(report, 'utf8');
  return xml.split('<testcase ').length - xml.split('<skipped').length;
}

function ours(dir: string): Promise<number> {
  return wallMs({ argv: [program('ui'), 'vitest', dir, '--out', 'ours', '--workers', WORKERS, '--fallback'] });
}

/** Without the compiled packages, and without Node's compile cache for Vite. */
function oursCold(dir: string): Promise<number> {
  rmSync('.bench/ui/cache', { recursive: true, force: true });
  return ours(dir);
}

/** Either side rejects if a test fails, and this also if the two did not run as many tests. */
async function theirs(dir: string, options: string[]): Promise<number> {
  const home = path.dirname(createRequire(path.join(dir, 'package.json')).resolve('vitest/package.json'));
  const report = path.resolve('theirs.xml');
  const argv = ['node', path.join(home, 'vitest.mjs'), 'run', '--reporter', 'junit', '--outputFile', report];
  const ms = await wallMs({ argv: [...argv, '--coverage.enabled=false', ...options], cwd: dir });
  assert.equal(testsRun('ours/junit.xml'), testsRun(report), 'the two ran different numbers of tests');
  return ms;
}

function row(work: string, peer: string, dir: string, options: string[], us = ours): Promise<void> {
  return peerRow(
    work,
    peer,
    ' ms',
    ROUNDS,
    () => us(dir),
    () => theirs(dir, options),
  );
}

/** The project that `VITEST_PROJECT` names, or else ours of 30 files. */
export async function vitest(): Promise<void> {
  peerHeading();
  const given = process.env.VITEST_PROJECT;
  if (given) {
    const name = path.basename(given);
    await row(name, 'Vitest', given, []);
    await row(name, `Vitest, ${WORKERS} workers`, given, EVERY_CORE);
    return row(`${name}, cold`, 'Vitest', given, [], oursCold);
  }
  const dir = path.resolve('suite');
  for (let copy = 1; copy < COPIES; copy++) cpSync(`${dir}/src`, `${dir}/src-${copy}`, { recursive: true });
  await row('30 files', `Vitest with jsdom, ${WORKERS} workers`, dir, EVERY_CORE);
  await row('30 files', `Vitest with happy-dom, ${WORKERS} workers`, dir, [...EVERY_CORE, '--environment=happy-dom']);
  await row('30 files, cold', `Vitest with jsdom, ${WORKERS} workers`, dir, EVERY_CORE, oursCold);
}
