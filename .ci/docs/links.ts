// Checks that each relative link in the tracked Markdown leads to a tracked file or folder, and to a heading if it
// names one, and that the README leads to every page of the manual.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { posix } from 'node:path';

import Slugger from 'github-slugger';
import { marked, type Token } from 'marked';

interface Page {
  anchors: Set<string>;
  links: string[];
}

function plainText(tokens: Token[]): string {
  const ofToken = (token: Token): string => {
    if ('tokens' in token && token.tokens) return plainText(token.tokens);
    return 'text' in token ? String(token.text) : '';
  };
  return tokens.map(ofToken).join('');
}

function read(path: string): Page {
  const page: Page = { anchors: new Set(), links: [] };
  const slugger = new Slugger();
  marked.walkTokens(marked.lexer(readFileSync(path, 'utf8')), (token) => {
    if (token.type === 'heading') page.anchors.add(slugger.slug(plainText([token])));
    if (token.type === 'link' || token.type === 'image') page.links.push(token.href);
  });
  return page;
}

const files = execFileSync('git', ['ls-files', '-z'], { encoding: 'utf8' }).split('\0');
const isWritten = (path: string): boolean => path.endsWith('.md') && !path.includes('/fixtures/');
const pages = new Map(files.filter(isWritten).map((path) => [path, read(path)]));
const problems: string[] = [];
const inReadme = new Set<string>();

for (const [path, page] of pages) {
  for (const link of page.links.filter((link) => !URL.canParse(link))) {
    const [relative, anchor] = decodeURI(link).split('#');
    const target = relative ? posix.join(posix.dirname(path), relative).replace(/\/$/, '') : path;
    if (path === 'README.md') inReadme.add(target);
    if (!files.some((file) => file === target || file.startsWith(`${target}/`))) {
      problems.push(`${path}: ${link} leads to no tracked file`);
    } else if (anchor && pages.get(target)?.anchors.has(anchor) === false) {
      problems.push(`${path}: ${link} leads to no heading`);
    }
  }
}
for (const path of pages.keys()) {
  if (path.startsWith('docs/') && !inReadme.has(path)) problems.push(`README.md has no link to ${path}`);
}

console.log(problems.length > 0 ? problems.join('\n') : `links: ${pages.size} pages`);
process.exitCode = problems.length > 0 ? 1 : 0;
