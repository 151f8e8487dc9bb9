/** Runs test files in the project's own Vitest, for `--fallback` and `--verify`, and writes the results as JSON. */

import { readFileSync, writeFileSync } from 'node:fs';
import type { Frame } from '../../js/vitest/protocol.ts';
import { failureOf, resultOf, suiteFailuresOf, type Task, testsOf } from '../../js/vitest/tasks.ts';
import { commandLine, findVitest, type Options } from './vitest.ts';

const [requestPath, resultPath] = process.argv.slice(2);
const { options, files }: { options: Options; files: string[] } = JSON.parse(readFileSync(requestPath, 'utf8'));

const ownFrames = (frames: Frame[]): Frame[] =>
  frames.filter(({ file }) => file.startsWith('/') && !file.includes('/node_modules/'));

const installed = await findVitest(options.dir);
const settings = { ...commandLine(installed, options), shard: undefined, reporters: ['dot'] };
const vitest = await installed.api.startVitest('test', files, settings);
const results = (vitest.state.getFiles() as (Task & { projectName?: string })[]).map((file) => ({
  path: file.filepath,
  project: file.projectName ?? '',
  durationMs: file.result?.duration,
  tests: testsOf(file).map((test) => ({ ...resultOf(test, ownFrames), durationMs: test.result?.duration })),
  suites: suiteFailuresOf(file, ownFrames),
}));
const unhandled = vitest.state.getUnhandledErrors().map((error) => ({
  path: Object(error).VITEST_TEST_PATH,
  failure: failureOf(error, ownFrames),
}));
writeFileSync(resultPath, JSON.stringify({ files: results, unhandled }));
await vitest.close();
process.exit(0);
