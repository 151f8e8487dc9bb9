/** Runs every script of a suite in the host and in Chromium, and fails unless they agree. See `.ci/full.d/ui-oracle`. */

import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { appsOf, ready } from './apps.ts';
import { runInChromium } from './chromium/run.ts';
import { launch } from './chromium/tab.ts';
import { type Agreement, compare } from './compare.ts';
import { runInHost } from './host.ts';

const LEAST_SHARE = 0.95;

const [host, chromium, suite, out, filter = ''] = process.argv.slice(2);
const results = new Map<string, Agreement>();
let failures = 0;

function summary(all: Agreement[]): { share: number; same: boolean; line: string } {
  const sum = (count: (one: Agreement) => number): number => all.reduce((total, one) => total + count(one), 0);
  const [boxes, text, events, timing] = (['boxes', 'text', 'events', 'timing'] as const).map((kind) =>
    sum((one) => one.differences[kind].length),
  );
  const [total, steps] = [sum((one) => one.boxes), sum((one) => one.steps)];
  const share = 1 - boxes / total;
  const line = `${total - boxes} of ${total} boxes (${(share * 100).toFixed(1)}%); of ${steps} steps with ${sum((one) => one.events)} events, ${text} differ in text, ${events} in event order and ${timing} only in frame timing`;
  return { share, same: text + events === 0, line };
}

mkdirSync(out, { recursive: true });
const browser = await launch(chromium, out);
for (const app of appsOf(suite)) {
  let built: string | undefined;
  for (const script of app.scripts) {
    const name = `${app.name}/${basename(script, '.test.ts')}`;
    if (!new RegExp(filter).test(name)) continue;
    const dir = join(out, name);
    rmSync(dir, { recursive: true, force: true });
    mkdirSync(join(dir, 'chromium'), { recursive: true });
    try {
      built ??= await ready(app, suite);
      const theirs = await runInChromium(browser, built, script, join(dir, 'chromium'));
      writeFileSync(join(dir, 'chromium/steps.json'), JSON.stringify(theirs, null, 1));
      const ours = runInHost(host, app.root, script, join(dir, 'host'));
      writeFileSync(join(dir, 'host/steps.json'), JSON.stringify(ours, null, 1));
      results.set(name, compare(theirs, ours));
      console.log(`${name}: ${summary([results.get(name)!]).line}`);
    } catch (error) {
      failures++;
      console.log(`${name} FAILED: ${error instanceof Error ? error.message : error}`);
    }
  }
}
const version = browser.version();
await browser.close();

const { share, same, line } = summary([...results.values()]);
writeFileSync(join(out, 'agreement.json'), JSON.stringify(Object.fromEntries(results), null, 1));
console.log(
  `${results.size} scripts against Chromium ${version}: ${line}\nThe differences and both sets of pictures are in ${out}`,
);
process.exitCode = failures === 0 && same && share >= LEAST_SHARE ? 0 : 1;
