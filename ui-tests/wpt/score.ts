/** A file's score is the share that passes of the subtests that Chromium passes. A folder's is the mean of its files'. */

import type { Outcome, Subtest } from './harness.ts';

export type Outcomes = Map<string, Outcome>;

/** Some names hold the page's address, and some hold the name of a class, which engines print differently. */
const keyOf = ({ name }: Subtest): string => name.replace(/http:\/\/(localhost|127\.0\.0\.1:\d+)/g, '');

/** The subtests that Chromium passes and an engine does not. Where both have equally many, they pair up in order. */
export function missed(outcome: Outcome, reference: Outcome): Subtest[] {
  const byName = new Map(outcome.subtests.map((subtest) => [keyOf(subtest), subtest]));
  const isParallel = outcome.subtests.length === reference.subtests.length;
  return reference.subtests.flatMap((wanted, index) => {
    const atPosition = isParallel ? outcome.subtests[index] : undefined;
    const own =
      atPosition && keyOf(atPosition) === keyOf(wanted) ? atPosition : (byName.get(keyOf(wanted)) ?? atPosition);
    return wanted.passed && !own?.passed ? [own ?? { ...wanted, passed: false, message: 'it did not run' }] : [];
  });
}

const passesIn = ({ subtests }: Outcome): number => subtests.filter(({ passed }) => passed).length;

const mean = (values: number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;

/** A Markdown table. Files of which Chromium passes nothing do not count. */
export function scoreTable(
  folders: Map<string, string[]>,
  reference: Outcomes,
  engines: Map<string, Outcomes>,
  weights?: Map<string, number>,
): string {
  const counted = (all: string[]): string[] => all.filter((name) => passesIn(reference.get(name)!) > 0);
  const ofFile = (name: string, outcomes: Outcomes): number =>
    1 - missed(outcomes.get(name)!, reference.get(name)!).length / passesIn(reference.get(name)!);
  const ofFiles = (all: string[], outcomes: Outcomes): number =>
    mean(counted(all).map((name) => ofFile(name, outcomes)));
  const weighted = (_: string[], outcomes: Outcomes): number =>
    mean([...folders].flatMap(([folder, names]) => Array(weights?.get(folder) ?? 0).fill(ofFiles(names, outcomes))));
  const row = (label: string, all: string[], score = ofFiles): string => {
    const count = counted(all).length;
    const scores = Array.from(engines.values(), (outcomes) =>
      count === 0 ? '' : `${(100 * score(all, outcomes)).toFixed(1)}%`,
    );
    return `| ${[label, count, ...scores].join(' | ')} |`;
  };
  const all = [...folders.values()].flat();
  return [
    `| Folder | Files | ${[...engines.keys()].join(' | ')} |`,
    `| --- | ---: |${' ---: |'.repeat(engines.size)}`,
    ...Array.from(folders, ([folder, names]) => row(`\`${folder}\``, names)),
    weights ? row(`Weighted ${[...weights.values()].join(', ')}`, all, weighted) : row('All', all),
  ].join('\n');
}
