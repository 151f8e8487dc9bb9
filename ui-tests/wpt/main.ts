/** Runs the Web Platform Tests in the UI host. See `USAGE`, and docs/ui-dom.md. */

import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { surprises, updateExpected } from './expectations.ts';
import { findTests, LAYOUT, SCORED, type TestFile } from './files.ts';
import type { Engine, Outcome } from './harness.ts';
import { startHost } from './host.ts';
import { missed, type Outcomes, scoreTable } from './score.ts';

const USAGE = `usage: WPT_DIR=CHECKOUT node ui-tests/wpt/main.ts [OPTIONS] [FOLDER or FILE...]
Compares the host's failures with expected-failures.txt. With no paths it runs the scored folders.
  --update        write the failures to that list
  --layout        run the tests of flex boxes, grids, tables and sizing
  --failures      print each subtest that fails
  --score ENGINES print the score of host, jsdom or both (host,jsdom) against Chromium
  --reuse         take the host's outcomes from the last run, as is always done for Chromium and jsdom
  --host PROGRAM  the program to test [default: target/debug/timetrial-ui]
  --cache FOLDER  where outcomes are kept [default: .bench/wpt]
  --jobs N        how many files run at once`;
const MAX_PRINTED = 8;

const top = path.join(import.meta.dirname, '../..');
const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    update: { type: 'boolean' },
    failures: { type: 'boolean' },
    layout: { type: 'boolean' },
    score: { type: 'string' },
    reuse: { type: 'boolean' },
    host: { type: 'string', default: path.join(top, 'target/debug/timetrial-ui') },
    cache: { type: 'string', default: path.join(top, '.bench/wpt') },
    jobs: { type: 'string', default: `${os.availableParallelism()}` },
  },
});
const root = path.resolve(process.env.WPT_DIR ?? '');
if (!fs.existsSync(path.join(root, 'resources/testharness.js'))) {
  console.error(`WPT_DIR must name a checkout of the Web Platform Tests\n${USAGE}`);
  process.exit(2);
}

const ENGINES: Record<string, () => Promise<Engine>> = {
  host: () => startHost(root, options.host),
  jsdom: async () => (await import('./jsdom.ts')).startJsdom(root),
  chromium: async () =>
    (await import('./chromium.ts')).startChromium(root, process.env.TIMETRIAL_CHROMIUM ?? '/usr/bin/chromium'),
};

async function outcomesOf(name: string, tests: TestFile[]): Promise<Outcomes> {
  if (!ENGINES[name]) throw new Error(`there is no engine "${name}"\n${USAGE}`);
  const stored = (test: TestFile): string => path.join(options.cache, name, `${test.name}.json`);
  const waiting = tests.filter((test) => (name === 'host' && !options.reuse) || !fs.existsSync(stored(test)));
  const engine = waiting.length > 0 ? await ENGINES[name]() : undefined;
  const work = async (): Promise<void> => {
    for (let test = waiting.shift(); test; test = waiting.shift()) {
      const outcome = await engine!.run(test);
      fs.mkdirSync(path.dirname(stored(test)), { recursive: true });
      fs.writeFileSync(stored(test), JSON.stringify(outcome));
    }
  };
  await Promise.all(Array.from({ length: Number(options.jobs) }, work)).finally(() => engine?.close());
  return new Map(tests.map((test) => [test.name, JSON.parse(fs.readFileSync(stored(test), 'utf8')) as Outcome]));
}

function printFailures(outcomes: Outcomes, reference: Outcomes | undefined): void {
  for (const [name, outcome] of outcomes) {
    const failed = reference ? missed(outcome, reference.get(name)!) : outcome.subtests.filter(({ passed }) => !passed);
    if (failed.length === 0 && (reference || !outcome.error)) continue;
    console.log(
      `${name}: ${failed.length} of ${outcome.subtests.length} fail${outcome.error ? `; ${outcome.error}` : ''}`,
    );
    for (const subtest of failed.slice(0, MAX_PRINTED)) console.log(`  ${subtest.name}: ${subtest.message}`);
  }
}

const usual = options.layout ? [...LAYOUT.keys()] : SCORED;
const found = new Map((positionals.length > 0 ? positionals : usual).map((start) => [start, findTests(root, start)]));
const tests = [...found.values()].flatMap((folder) => folder.tests);
if (tests.length === 0) throw new Error(`there are no tests that can run in ${positionals.join(', ')}`);
const leftOut = Map.groupBy(
  [...found.values()].flatMap((folder) => [...folder.leftOut]),
  ([need]) => need,
);
const counts = Array.from(
  leftOut,
  ([need, entries]) => `${entries.reduce((sum, [, count]) => sum + count, 0)} for ${need}`,
);
console.log(`${tests.length} files${counts.length > 0 ? `; left out: ${counts.join(', ')}` : ''}`);

const reference = options.score ? await outcomesOf('chromium', tests) : undefined;
const engines = new Map<string, Outcomes>();
for (const name of options.score?.split(',') ?? ['host']) engines.set(name, await outcomesOf(name, tests));
const host = engines.get('host');
if (host && options.failures) printFailures(host, reference);
if (host && options.update) updateExpected(host);
if (reference) {
  const folders = new Map(Array.from(found, ([start, folder]) => [start, folder.tests.map(({ name }) => name)]));
  console.log(scoreTable(folders, reference, engines, options.layout ? LAYOUT : undefined));
} else if (!options.failures) {
  const unexpected = surprises(host!);
  console.log([...unexpected, `${unexpected.length} files differ from expected-failures.txt`].join('\n'));
  process.exitCode = unexpected.length > 0 ? 1 : 0;
}
