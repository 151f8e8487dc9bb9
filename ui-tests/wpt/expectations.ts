/** The list of expected failures: for each file with any, which of its subtests fail, by their positions. */

import fs from 'node:fs';
import path from 'node:path';
import type { Outcome } from './harness.ts';

const LIST = path.join(import.meta.dirname, 'expected-failures.txt');
const HEADER = `# The Web Platform Tests that the UI host fails, at commit a2b6dd7. Written by main.ts --update.
# Each line has a file, its number of subtests and the positions of those that fail. "error": it did not finish cleanly.
`;

/** Undefined for a file that passes whole. */
export function failuresOf({ subtests, error }: Outcome): string | undefined {
  const runs: [number, number][] = [];
  subtests.forEach(({ passed }, index) => {
    if (passed) return;
    if (runs.at(-1)?.[1] === index) runs.at(-1)![1]++;
    else runs.push([index + 1, index + 1]);
  });
  const parts = [
    ...runs.map(([first, last]) => (first === last ? `${first}` : `${first}-${last}`)),
    ...(error ? ['error'] : []),
  ];
  return parts.length > 0 ? `of ${subtests.length}: ${parts.join(' ')}` : undefined;
}

export function readExpected(): Map<string, string> {
  const lines = fs.readFileSync(LIST, 'utf8').split(/\r?\n/);
  return new Map(
    lines.flatMap((line) =>
      /^[^#]/.test(line) ? [/^(.*) (of \d+:.*)$/.exec(line)!.slice(1) as [string, string]] : [],
    ),
  );
}

/** Files that did not run keep their lines. */
export function updateExpected(outcomes: Map<string, Outcome>): void {
  const expected = readExpected();
  for (const [name, outcome] of outcomes) {
    const failures = failuresOf(outcome);
    if (failures) expected.set(name, failures);
    else expected.delete(name);
  }
  const lines = [...expected].map(([name, failures]) => `${name} ${failures}\n`);
  fs.writeFileSync(LIST, HEADER + lines.sort().join(''));
}

/** A line for each file that fails more, or less, than the list says. */
export function surprises(outcomes: Map<string, Outcome>): string[] {
  const expected = readExpected();
  const show = (failures: string | undefined): string => (failures ? `failures ${failures}` : 'no failures');
  return [...outcomes]
    .filter(([name, outcome]) => failuresOf(outcome) !== expected.get(name))
    .map(([name, outcome]) => `${name}: expected ${show(expected.get(name))}, and got ${show(failuresOf(outcome))}`);
}
