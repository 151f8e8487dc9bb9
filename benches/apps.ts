/** A whole app's flow in the UI host, beside the same script under Playwright Test in both builds of Chromium. */

import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { childrenCpuMs, inRepository, program, wallMs } from './commands.ts';
import { line, peerHeading, spread } from './tables.ts';

const ROUNDS = Number(process.env.ROUNDS ?? 5);
const BROWSERS = { Chromium: 'TIMETRIAL_CHROMIUM', 'the headless shell': 'HEADLESS_SHELL' };

interface Cost {
  wallMs: number;
  cpuMs: number;
  /** The part of `cpuMs` that is not Playwright's Node. */
  browserCpuMs: number;
}

async function inHost(build: string, script: string, out: string): Promise<Cost> {
  const before = childrenCpuMs(process.pid);
  const wall = await wallMs({ argv: [program('ui'), 'test', build, script, '--out', out, '--timeout', '5m'] });
  const cpuMs = childrenCpuMs(process.pid) - before;
  return { wallMs: wall, cpuMs, browserCpuMs: cpuMs };
}

async function inPlaywright(env: Record<string, string>): Promise<Cost> {
  const cost = resolve('ui/flow/cost.json');
  const argv = ['../../node_modules/.bin/playwright', 'test'];
  const wall = await wallMs({ argv, cwd: 'ui/flow', env: { ...env, COST: cost } });
  return { wallMs: wall, ...JSON.parse(readFileSync(cost, 'utf8')) };
}

/** A copy of the script that Node can load, with no package called `@timetrial/test`. */
function forPlaywright(script: string, name: string): string {
  const [copy, stub] = [
    resolve(`ui/flow/${name}.script.ts`),
    'data:text/javascript,export const defineTest = (t) => t',
  ];
  writeFileSync(copy, readFileSync(script, 'utf8').replace(/(?<=from ['"])@timetrial\/test/, stub));
  return copy;
}

/** `build` is the output of `vite build`. Each side's last pictures stay in `.bench/benches/NAME/`. */
export async function app(build: string, script: string): Promise<void> {
  const name = basename(script).split('.')[0];
  const kept = inRepository(`.bench/benches/${name}`);
  mkdirSync(kept, { recursive: true });
  // Only the parts that need packages install them.
  const { preview } = await import('vite');
  // This process serves the files, so that is in neither side's CPU time.
  const server = await preview({
    configFile: false,
    logLevel: 'error',
    build: { outDir: resolve(build) },
    preview: { host: '127.0.0.1', port: 0 },
  });
  const env = { APP_URL: server.resolvedUrls!.local[0], SCRIPT: forPlaywright(script, name) };
  const rounds: Cost[][] = [];
  try {
    // The first round warms the caches, and is dropped.
    for (let round = 0; round <= ROUNDS; round++) {
      const costs = [await inHost(build, script, `${kept}/host`)];
      for (const variable of Object.values(BROWSERS)) {
        const browser = process.env[variable]!;
        costs.push(await inPlaywright({ ...env, BROWSER_PROGRAM: browser, PICTURES: `${kept}/${basename(browser)}` }));
      }
      if (round > 0) rounds.push(costs);
    }
  } finally {
    await server.close();
  }

  peerHeading();
  for (const [index, browser] of Object.keys(BROWSERS).entries()) {
    const row = (work: string, peer: string, key: keyof Cost): void => {
      const [ours, theirs] = [0, index + 1].map((side) => rounds.map((costs) => costs[side][key]));
      const ratios = theirs.map((value, round) => value / ours[round]);
      line(`${name}: ${work}`, spread(ours, ' ms'), peer, spread(theirs, ' ms'), spread(ratios, '×'), ROUNDS);
    };
    row('CPU', `Playwright Test with ${browser}`, 'cpuMs');
    row('CPU', `${browser} alone`, 'browserCpuMs');
    row('wall time', `Playwright Test with ${browser}`, 'wallMs');
  }
}

export async function dashboard(): Promise<void> {
  await wallMs({ argv: ['node_modules/.bin/vite', 'build', 'ui/dashboard'] });
  await app('ui/dashboard/dist', 'ui/dashboard/tests/order.ui.ts');
}
