// The licences of the crates that the programs are built from, which a binary release must carry.
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

export interface Crate {
  name: string;
  version: string;
  license: string | null;
  /** Null for our own. */
  source: string | null;
  manifest_path: string;
}

const LICENCE_FILE = /^(licen[cs]e|copying|copyright|notice|ofl|unlicense)/i;

function licenceTexts(crate: Crate): string[] {
  const entries = readdirSync(dirname(crate.manifest_path), { recursive: true, withFileTypes: true });
  const files = entries.filter(
    (entry) => entry.isFile() && LICENCE_FILE.test(entry.name) && !entry.name.endsWith('.rs'),
  );
  return files.map((file) => readFileSync(join(file.parentPath, file.name), 'utf8').trim());
}

/** Every crate with its licence's name, and then each distinct text under the crates that have it. */
export function notices(crates: Crate[]): string {
  const others = crates.filter((crate) => crate.source !== null);
  const holders = new Map<string, Set<string>>();
  for (const crate of others) {
    for (const text of licenceTexts(crate)) holders.set(text, (holders.get(text) ?? new Set<string>()).add(crate.name));
  }
  const index = others.map((crate) => `${crate.name} ${crate.version}: ${crate.license ?? 'see below'}`);
  const texts = [...holders].map(([text, names]) => `${[...names].join(', ')}\n\n${text}`);
  const heading = 'Timetrial is built with these crates. The source of each is on crates.io, under its name.';
  return [`${heading}\n\n${index.join('\n')}`, ...texts].join(`\n\n${'='.repeat(80)}\n`) + '\n';
}
