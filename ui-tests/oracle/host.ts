/** Runs a script in the host, inside a wrapper that prints what the observer sees after each step. */

import { spawnSync } from 'node:child_process';
import { copyFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { Step } from './observer.ts';

const MARK = 'observed ';

export function runInHost(program: string, root: string, script: string, out: string): Step[] {
  const wrapper = join(dirname(script), 'observed.test.ts');
  copyFileSync(join(import.meta.dirname, 'observer.ts'), join(dirname(script), 'observer.ts'));
  writeFileSync(
    wrapper,
    `import { installObserver, watched } from "./observer.ts";
    import test from "./${basename(script)}";
    const print = (name) => console.log("${MARK}" + JSON.stringify({ name, ...observe() }));
    export default { ...test, run: (ui) => (installObserver(), test.run(watched(ui, print))) };`,
  );
  const env = { ...process.env, ARGUI_TEST_TIMEOUT_MS: '300000' };
  const { status, stderr, error } = spawnSync(program, ['test', root, wrapper, '--out', out, '--update'], {
    encoding: 'utf8',
    env,
    maxBuffer: 1 << 28,
  });
  if (error) throw error;
  const lines = Object.groupBy(stderr.split('\n'), (line) =>
    line.startsWith(`console.log: ${MARK}`) ? 'steps' : 'other',
  );
  if (status !== 0) throw new Error(`in the host: ${lines.other?.slice(-15).join('\n')}`);
  return (lines.steps ?? []).map((line) => JSON.parse(line.slice(line.indexOf('{'))));
}
