/** Runs scripts in the host and in Chromium, and fails unless they agree. See `.ci/full.d/ui-oracle`. */

import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { type App, appsOf, ready, singleApp } from './apps.ts';
import { runInChromium } from './chromium/run.ts';
import { launch } from './chromium/tab.ts';
import { type Agreement, compare } from './compare.ts';
import { runInHost } from './host.ts';
import type { Step } from './observer.ts';
import { judge, readKnown, summary, writeKnown } from './known.ts';

const text = { type: 'string' } as const;
const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    host: text,
    chromium: text,
    fonts: text,
    out: text,
    suite: { ...text, multiple: true, default: [] },
    app: text,
    flow: { ...text, multiple: true, default: [] },
    known: text,
    accept: { type: 'boolean', default: false },
    reuse: { type: 'boolean', default: false },
  },
});
const { host, chromium, fonts } = options;
if (!host || !chromium || !fonts || !options.out || Boolean(options.app) !== options.flow.length > 0)
  throw new Error('give --host, --chromium, --fonts and --out, and --suite DIR or --app DIR with --flow FILE');
const out = resolve(options.out);
const apps: App[] = options.app ? [singleApp(options.app, options.flow)] : options.suite.flatMap(appsOf);
const known = readKnown(options.known);

mkdirSync(out, { recursive: true });
const browser = await launch(chromium, fonts, out);
const results = new Map<string, Agreement>();
const faults: string[] = [];

const built = new Map<App, string>();

async function inChromium(app: App, script: string, dir: string): Promise<Step[]> {
  const file = join(dir, 'steps.json');
  if (options.reuse && existsSync(file)) return JSON.parse(readFileSync(file, 'utf8'));
  if (!built.has(app)) built.set(app, await ready(app, join(out, app.name, '.built')));
  rmSync(dir, { recursive: true, force: true });
  mkdirSync(dir, { recursive: true });
  const steps = await runInChromium(browser, built.get(app)!, script, dir);
  writeFileSync(file, JSON.stringify(steps, null, 1));
  return steps;
}

async function runScript(app: App, script: string, name: string): Promise<Agreement> {
  const theirs = await inChromium(app, script, join(out, name, 'chromium'));
  const ourDir = join(out, name, 'host');
  for (const dir of [ourDir, join(out, name, 'differences')]) rmSync(dir, { recursive: true, force: true });
  const pictured = theirs.map((step) => step.picture);
  const ours = runInHost(host!, app.root, script, ourDir, pictured);
  writeFileSync(join(ourDir, 'steps.json'), JSON.stringify(ours, null, 1));
  return compare(theirs, ours, join(out, name));
}

for (const app of apps) {
  const own = new Map<string, Agreement>();
  for (const script of app.scripts) {
    const name = `${app.name}/${basename(script).replace(/\.(test|ui)\.tsx?$/, '')}`;
    if (!new RegExp(positionals[0] ?? '').test(name)) continue;
    try {
      own.set(name, await runScript(app, script, name));
    } catch (error) {
      faults.push(`${name} failed: ${error instanceof Error ? error.message : error}`);
    }
  }
  if (own.size === 0) continue;
  for (const [name, agreement] of own) results.set(name, agreement);
  console.log(`${app.name}: ${summary([...own.values()])}`);
  faults.push(...judge(app.name, own, options.accept ? undefined : known));
}
const version = browser.version();
await browser.close();

if (results.size + faults.length === 0) faults.push('no script was found');
if (options.accept && options.known) writeKnown(options.known, known, results);
writeFileSync(join(out, 'agreement.json'), JSON.stringify(Object.fromEntries(results), null, 1));
console.log([...faults, `Against Chromium ${version}. The differences and the pictures are in ${out}`].join('\n'));
process.exitCode = faults.length === 0 ? 0 : 1;
