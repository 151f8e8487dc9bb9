// Prints the walk-through of a page of the manual as a bash script:
//   node walk-through.ts PAGE.md
// The walk-through is the page's first section that has commands. Each `sh` block is run, and a `text` block is
// output. Any other block is a file, whose path is the last one that the paragraph before it names. Each path in
// `.bench/` that the text tells the reader about must exist at the end.
import { readFileSync } from 'node:fs';
import { dirname } from 'node:path';

import { marked, type Token } from 'marked';

const FILE = /^[\w./-]+\.[a-z]+$/;
const RESULT = /^\.bench\/[\w./-]+$/;

function flatten(tokens: Token[]): Token[] {
  const all: Token[] = [];
  marked.walkTokens(tokens, (token) => void all.push(token));
  return all;
}

function firstSectionWithCommands(page: string): Token[] {
  const sections: Token[][] = [[]];
  for (const token of marked.lexer(readFileSync(page, 'utf8'))) {
    if (token.type === 'heading' && token.depth <= 2) sections.push([]);
    sections.at(-1)!.push(token);
  }
  const isCommands = (token: Token): boolean => token.type === 'code' && token.lang === 'sh';
  const section = sections.map(flatten).find((tokens) => tokens.some(isCommands));
  if (!section) throw new Error(`${page} has no sh block`);
  return section;
}

function script(page: string): string {
  const steps = ['set -euxo pipefail'];
  const checks: string[] = [];
  let file: string | undefined;
  for (const token of firstSectionWithCommands(page)) {
    if (token.type === 'paragraph' || token.type === 'list_item') file = undefined;
    if (token.type === 'codespan' && FILE.test(token.text)) file = token.text;
    if (token.type === 'codespan' && RESULT.test(token.text)) checks.push(`test -e ${token.text}`);
    if (token.type !== 'code' || token.lang === 'text') continue;
    if (token.lang === 'sh') steps.push(token.text);
    else if (file) steps.push(`mkdir -p ${dirname(file)}`, `cat > ${file} <<'END_OF_FILE'`, token.text, 'END_OF_FILE');
    else throw new Error(`${page} does not say where to save:\n${token.text}`);
  }
  return [...steps, ...checks].join('\n');
}

console.log(script(process.argv[2]));
