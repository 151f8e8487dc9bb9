/** Runs a script in the host, inside a wrapper that prints what the observer sees after each step. */

import { spawnSync } from 'node:child_process';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { Step } from './observer.ts';

const MARK = 'observed ';

/** `pictures` has the name of the picture to take after each step, if one is wanted. */
function wrapperOf(script: string, pictures: (string | undefined)[]): string {
  return `${readFileSync(join(import.meta.dirname, 'observer.ts'), 'utf8')}
    import test from ${JSON.stringify(`./${basename(script)}`)};
    const pictures = ${JSON.stringify(pictures)};
    export default { ...test, run(ui) {
      installObserver();
      return test.run(watched(ui, async (name) => {
        console.log("${MARK}" + JSON.stringify({ name, ...observe() }));
        const picture = pictures.shift();
        if (picture) await ui.screenshot(picture);
      }));
    } };`;
}

export function runInHost(
  program: string,
  root: string,
  script: string,
  out: string,
  pictures: (string | undefined)[],
): Step[] {
  // The host lets a script import only from its own folder and project.
  const wrapper = join(dirname(script), `oracle-${process.pid}.ui.ts`);
  writeFileSync(wrapper, wrapperOf(script, pictures), { flag: 'wx' });
  try {
    const env = { ...process.env, ARGUI_TEST_TIMEOUT_MS: '300000' };
    const { status, stderr, error } = spawnSync(program, ['test', root, wrapper, '--out', out], {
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
  } finally {
    rmSync(wrapper);
  }
}
