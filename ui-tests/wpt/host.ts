/** Runs a file in the UI host, as the page of an ordinary test script. */

import { execFile } from 'node:child_process';
import fs from 'node:fs/promises';
import os from 'node:os';
import path from 'node:path';
import type { TestFile } from './files.ts';
import { COLLECTOR, type Engine, LIMIT_MS, type Outcome } from './harness.ts';

/** These fail by running until the time limit, so they are failed at once. */
const ENDLESS = new Map([
  ['dom/events/Event-timestamp-safe-resolution.html', 'it loops until the clock moves'],
  ['html/semantics/forms/constraints/infinite_backtracking.html', 'QuickJS has no limit on backtracking'],
]);
const MARK = 'WPT-OUTCOME ';

function scriptFor({ name, scripts }: TestFile): string {
  const app = `async app() {
    for (const src of ${JSON.stringify(scripts)}) {
      await new Promise((done) => document.head.append(Object.assign(document.createElement('script'), { src, onload: done, onerror: done })));
    }
  },`;
  return `
    ${COLLECTOR}
    // The harness judges uncaught errors, and the host must not.
    for (const type of ['error', 'unhandledrejection']) addEventListener(type, (event) => event.preventDefault());
    const { log } = console;
    export default {
      url: ${JSON.stringify(`/${name}`)},
      ${scripts ? app : ''}
      async run(ui) {
        for (let waited = 0; !globalThis.wptOutcome && waited < ${LIMIT_MS}; waited += 250) await ui.wait(250);
        for (const part of globalThis.wptOutcome?.match(/[^]{1,2000}/gu) ?? []) log(${JSON.stringify(MARK)} + part + '.');
      },
    };`;
}

export async function startHost(root: string, program: string): Promise<Engine> {
  const work = await fs.mkdtemp(path.join(os.tmpdir(), 'timetrial-wpt-'));
  return {
    async run(file): Promise<Outcome> {
      if (ENDLESS.has(file.name)) return { subtests: [], error: ENDLESS.get(file.name) };
      const folder = await fs.mkdtemp(path.join(work, 'test-'));
      const script = path.join(folder, 'wpt.test.ts');
      await fs.writeFile(script, scriptFor(file));
      const args = ['test', root, script, '--out', path.join(folder, 'out'), '--timeout', '120s'];
      const output = await new Promise<string>((resolve) => {
        execFile(program, args, { maxBuffer: 1 << 28 }, (error, out, err) => resolve(out + err || `${error}`));
      });
      await fs.rm(folder, { recursive: true });
      const parts = output.split('\n').filter((line) => line.includes(MARK));
      const json = parts.map((line) => line.slice(line.indexOf(MARK) + MARK.length, -1)).join('');
      try {
        return JSON.parse(json) as Outcome;
      } catch {
        return { subtests: [], error: output.trim().slice(-600) };
      }
    },
    close: () => fs.rm(work, { recursive: true }),
  };
}
