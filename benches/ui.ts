/** The UI host beside Playwright Test, on a small app. */

import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { type Command, ownCost, program, treePeakMb, wallMs } from './commands.ts';
import { type Cost, median, peerHeading, peerRow, scaleHeading, scaleRow } from './tables.ts';

const [SCRIPTS, WORKERS] = [50, String(availableParallelism())];
const FRAME_BUDGET_MS = 1000 / 60;

interface Report {
  steps: { name: string; duration_ms: number }[];
  frames: { cpu_ms: number; render_cpu_ms: number | null }[];
  processMetrics: { peakRssBytes: number };
}

const ours = (script: string, app = 'app'): Command => ({
  argv: [program('ui'), 'test', app, `${app}/tests/${script}.test.ts`, '--out', 'out'],
  cwd: 'ui',
});
const many: Command = { argv: [program('ui'), 'run', '--suite', 'app', '--test-threads', WORKERS], cwd: 'ui' };
/** The headless shell is Playwright's default. */
const playwright = (specs: string, browser = process.env.HEADLESS_SHELL!): Command => ({
  argv: ['../node_modules/.bin/playwright', 'test', '--workers', WORKERS],
  cwd: 'ui',
  env: { SPECS: specs, BROWSER_PROGRAM: browser },
});

const lastReport = (): Report => JSON.parse(readFileSync('ui/out/report.json', 'utf8'));

async function reportOf(command: Command): Promise<Report> {
  await wallMs(command);
  return lastReport();
}

/** The host is too brief to sample, so its memory is the kernel's peak RSS from its report, never below its PSS. */
const costOf = async (command: Command): Promise<Cost> => ({
  ms: await wallMs(command),
  mb: lastReport().processMetrics.peakRssBytes / 2 ** 20,
});

/** Makes the app's scripts so many copies of one. */
function copyScripts(count: number): void {
  rmSync('ui/app/many', { recursive: true, force: true });
  for (let index = 0; index < count; index++)
    cpSync('ui/app/tests/clicks.test.ts', `ui/app/many/clicks-${index}.test.ts`);
  writeFileSync('ui/app/timetrial.json', JSON.stringify({ version: 1, scripts: 'many' }));
}

export async function ui(): Promise<void> {
  await wallMs({ argv: ['../node_modules/.bin/vite', 'build', 'app'], cwd: 'ui' });
  copyScripts(SCRIPTS);
  for (let index = 0; index < SCRIPTS; index++)
    cpSync('ui/playwright/clicks.spec.ts', `ui/many/clicks-${index}.spec.ts`);

  peerHeading();
  await peerRow(
    'One script',
    'Playwright Test with the headless shell',
    ' ms',
    7,
    () => wallMs(ours('clicks')),
    () => wallMs(playwright('playwright')),
  );
  await peerRow(
    'Its peak memory',
    'Playwright Test with the headless shell',
    ' MB',
    3,
    async () => (await costOf(ours('clicks'))).mb,
    () => treePeakMb(playwright('playwright')),
  );
  await peerRow(
    'One script',
    'Playwright Test with Chromium',
    ' ms',
    7,
    () => wallMs(ours('clicks')),
    () => wallMs(playwright('playwright', process.env.TIMETRIAL_CHROMIUM)),
  );
  await peerRow(
    `${SCRIPTS} scripts`,
    'Playwright Test with the headless shell',
    ' ms',
    3,
    () => wallMs(many),
    () => wallMs(playwright('many')),
  );

  const waited = async (): Promise<number> =>
    (await reportOf(ours('wait'))).steps.find(({ name }) => name === 'wait 10000')!.duration_ms;
  await peerRow('`ui.wait(10000)`, animating', 'real time', ' ms', 7, waited, async () => 10_000);

  const frame = async (): Promise<number> =>
    median(
      (await reportOf(ours('frames'))).frames.filter((each) => each.render_cpu_ms !== null).map((each) => each.cpu_ms),
    );
  await peerRow('A frame to pixels', 'the 60 Hz budget', ' ms', 7, frame, async () => FRAME_BUDGET_MS);
}

/** The cost of a script in a copy of the app in which one number of one file is changed. */
function costWith(script: string, file: string, usual: string, size: number): Promise<Cost> {
  const [app, source] = [`${script}-${size}`, readFileSync(`ui/app/${file}`, 'utf8')];
  if (!source.includes(usual)) throw new Error(`${file} no longer holds ${usual}`);
  cpSync('ui/app', `ui/${app}`, { recursive: true });
  writeFileSync(`ui/${app}/${file}`, source.replace(usual, usual.replace(/\d+/, String(size))));
  return costOf(ours(script, app));
}

export async function uiScale(): Promise<void> {
  scaleHeading();
  await scaleRow('ui: rows in the DOM', 200, 5, (rows) => costWith('clicks', 'src/main.tsx', '?? 200', rows));
  await scaleRow('ui: frames to pixels', 30, 5, (frames) => costWith('frames', 'tests/frames.test.ts', '< 30', frames));
  await scaleRow('ui: scripts', 10, 3, (scripts) => (copyScripts(scripts), ownCost(many)));
}
