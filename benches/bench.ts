/** What `timetrial-bench` adds to what it measures. The framework is a command that copies a report. */

import { execFileSync, spawn } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Command, ownCost, program, start, statField, tree, wallMs } from './commands.ts';
import { line, median, peerHeading, scaleHeading, scaleRow, spread, turns } from './tables.ts';

const [RUNS, BYSTANDERS, WATCH_SECONDS] = [20, 600, 20];
const FRAMEWORK = 'bench/suites/plain';

const framework = (script: string): string[] => ['sh', '-c', `${script}; cp ready.xml junit.xml`];

/** Writes a suite, and gives the command that runs it. */
function benchmark(script: string, tests: number, runs: number): Command {
  rmSync('bench', { recursive: true, force: true });
  mkdirSync(FRAMEWORK, { recursive: true });
  const ids = Array.from({ length: tests }, (_, index) => `test-${index}`);
  const manifest = {
    tests: Object.fromEntries(ids.map((id) => [id, { title: id }])),
    frameworks: {
      plain: { platforms: ['web'], run: framework(script), report: { format: 'junit', path: 'junit.xml' } },
    },
  };
  writeFileSync('bench/suites/manifest.json', JSON.stringify(manifest));
  writeFileSync(
    `${FRAMEWORK}/ready.xml`,
    `<testsuite>${ids.map((id) => `<testcase name="${id}" time="0.1"/>`).join('')}</testsuite>`,
  );
  mkdirSync('bench/site');
  writeFileSync('bench/site/index.html', '');
  return { argv: [program('bench'), 'run', '--app', 'site', '--runs', String(runs), '--out', 'out'], cwd: 'bench' };
}

async function reportedMs(): Promise<number> {
  await wallMs(benchmark('sleep 0.2', 1, RUNS + 1));
  return JSON.parse(readFileSync('bench/out/bench-results.json', 'utf8')).frameworks[0].stats.warmSuiteWall.median;
}

async function hyperfineMs(): Promise<number> {
  const command = framework('sleep 0.2')
    .map((word) => `'${word}'`)
    .join(' ');
  const options = [
    '-N',
    '--warmup',
    '1',
    '--runs',
    String(RUNS),
    '--prepare',
    'rm -f junit.xml',
    '--export-json',
    'times.json',
  ];
  await wallMs({ argv: ['hyperfine', ...options, command], cwd: FRAMEWORK });
  return 1000 * JSON.parse(readFileSync(`${FRAMEWORK}/times.json`, 'utf8')).results[0].median;
}

/** The share of one core, in percent, that the harness and its keepers use in the middle of a repetition. */
async function ownCpuPercent(): Promise<number> {
  const { pid, ended } = start(benchmark(`touch begun; sleep ${WATCH_SECONDS + 2}`, 1, 1));
  while (!existsSync(`${FRAMEWORK}/begun`)) await Promise.race([ended, sleep(50)]);
  const ours = tree(pid).filter(
    (member) =>
      existsSync(`/proc/${member}/exe`) && realpathSync(`/proc/${member}/exe`) === realpathSync(program('bench')),
  );
  const ticks = (): number => ours.reduce((total, member) => total + statField(member, 14) + statField(member, 15), 0);
  const before = ticks();
  await sleep(1000 * WATCH_SECONDS);
  const used = (ticks() - before) / Number(execFileSync('getconf', ['CLK_TCK']));
  await ended;
  return (100 * used) / WATCH_SECONDS;
}

export async function harness(): Promise<void> {
  peerHeading();
  const pairs = await turns(5, reportedMs, hyperfineMs);
  const [ours, theirs] = [0, 1].map((side) =>
    spread(
      pairs.map((pair) => pair[side]),
      ' ms',
    ),
  );
  line(
    'Wall time of a 200 ms command',
    ours,
    'hyperfine',
    theirs,
    `${spread(
      pairs.map(([own, other]) => own - other),
      ' ms',
    )} apart`,
    pairs.length,
  );

  const bystanders = Array.from({ length: BYSTANDERS }, () => spawn('sleep', ['600'], { stdio: 'ignore' }));
  try {
    const shares = [await ownCpuPercent(), await ownCpuPercent(), await ownCpuPercent()];
    line(
      `Own CPU in a rep, beside ${BYSTANDERS} processes`,
      spread(shares, '%'),
      'one core',
      '100%',
      `1/${Math.round(100 / median(shares))}`,
      shares.length,
    );
  } finally {
    for (const bystander of bystanders) bystander.kill();
  }
}

export async function benchScale(): Promise<void> {
  scaleHeading();
  const cost = (tests: number, runs: number) =>
    ownCost({ ...benchmark('true', tests, runs), env: { BENCH_FORCE: '1' } });
  await scaleRow('bench: tests', 8, 5, (tests) => cost(tests, 5));
  await scaleRow('bench: repetitions', 5, 5, (runs) => cost(8, runs));
}
