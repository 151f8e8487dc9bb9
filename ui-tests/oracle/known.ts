/** Judges each app alone, against the checked-in list of known differences. */

import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import type { Agreement } from './compare.ts';

const LEAST_SHARE = 0.97;
const KINDS = ['boxes', 'text', 'events', 'pictures'] as const;

/** By script: how many differences of each kind are known, and their cause. */
export type Known = Record<string, Partial<Record<(typeof KINDS)[number], number>> & { cause: string }>;

export function readKnown(file: string | undefined): Known {
  return file && existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : {};
}

/** Records the differences of a run. A cause is kept, and a new entry has none until someone writes it. */
export function writeKnown(file: string, known: Known, results: Map<string, Agreement>): void {
  const all = { ...known };
  for (const [name, { differences }] of results) {
    const counts = KINDS.map((kind) => [kind, differences[kind].length]).filter(([, count]) => count);
    if (counts.length > 0) all[name] = { ...Object.fromEntries(counts), cause: known[name]?.cause ?? '' };
    else delete all[name];
  }
  const sorted = Object.entries(all).toSorted(([a], [b]) => a.localeCompare(b));
  writeFileSync(file, `${JSON.stringify(Object.fromEntries(sorted), null, 2)}\n`);
}

function sum(all: Agreement[], count: (one: Agreement) => number): number {
  return all.reduce((total, one) => total + count(one), 0);
}

function boxShare(all: Agreement[]): number {
  return 1 - sum(all, (one) => one.differences.boxes.length) / sum(all, (one) => one.boxes);
}

export function summary(all: Agreement[]): string {
  const part = (kind: (typeof KINDS)[number], of: 'boxes' | 'pictures' | 'steps'): string => {
    const total = sum(all, (one) => one[of]);
    return `${total - sum(all, (one) => one.differences[kind].length)} of ${total}`;
  };
  return [
    `boxes ${part('boxes', 'boxes')} (${(boxShare(all) * 100).toFixed(1)}%)`,
    `pictures ${part('pictures', 'pictures')}`,
    `text in ${part('text', 'steps')} steps`,
    `events in ${part('events', 'steps')}`,
  ].join(', ');
}

/** What is wrong with an app's results. With no list, only the share of its boxes is judged. */
export function judge(app: string, results: Map<string, Agreement>, known: Known | undefined): string[] {
  const faults: string[] = [];
  if (!(boxShare([...results.values()]) >= LEAST_SHARE))
    faults.push(`${app}: fewer than ${LEAST_SHARE * 100}% of its boxes agree`);
  for (const [name, { differences }] of known ? results : []) {
    const listed = known?.[name];
    if (listed && !listed.cause) faults.push(`${name}: its known differences have no cause`);
    for (const kind of KINDS) {
      const [found, allowed] = [differences[kind], listed?.[kind] ?? 0];
      if (found.length > allowed)
        faults.push(
          `${name}: ${found.length} differences in ${kind}, and ${allowed} are known. The first: ${found[0]}`,
        );
    }
  }
  return faults;
}
