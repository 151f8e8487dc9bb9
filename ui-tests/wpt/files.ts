/** Which files of a Web Platform Tests checkout are tests that can run in one page with no server. */

import fs from 'node:fs';
import path from 'node:path';

/** The folders that the score is for. */
export const SCORED = [
  'dom/nodes',
  'dom/events',
  'dom/ranges',
  'dom/traversal',
  'dom/lists',
  'domparsing',
  'shadow-dom',
  'custom-elements',
  'html/semantics/forms',
  'css/cssom',
  'css/cssom-view',
  'url',
  'selection',
  'web-animations',
];

/** The folders of layout tests, with their weights in the layout score. */
export const LAYOUT = new Map([
  ['css/css-flexbox', 4],
  ['css/css-grid', 4],
  ['css/css-tables', 4],
  ['css/css-sizing', 1],
]);

export interface TestFile {
  /** From the checkout's root, with slashes. */
  name: string;
  /** Set for a `.any.js` or `.window.js` file: the scripts that make its page, as URL paths. */
  scripts?: string[];
}

/** What a file that is left out needs, and how its text shows that. */
const NEEDS = {
  frames:
    /<i?frame\b|createElement\(.i?frame|content(Window|Document)|\bwindow\.open\(|_with_window|create_window_in_test|newRenderedHTMLDocument|createIFrame/i,
  workers: /new (Shared)?Worker\(|serviceWorker/,
  'a server': /\.py\b|\{\{\w+[[}]|\.sub\.\w|\?pipe=|idlharness\.js/,
  testdriver: /testdriver\.js/,
};
const NOT_TESTS = /(^|\/)(crashtests|resources|support|reference|tools)\/|-(manual|ref|crash)\.\w+$/;

function scriptsOf(name: string, text: string): string[] {
  const named = Array.from(text.matchAll(/^\/\/ META: script=(.*)$/gm), ([, script]) => script.trim());
  const base = `http://localhost/${name}`;
  return ['/resources/testharness.js', ...named, `/${name}`].map((script) => new URL(script, base).pathname);
}

/** The tests at or under a path, and how many were left out for each reason. */
export function findTests(root: string, start: string): { tests: TestFile[]; leftOut: Map<string, number> } {
  const isFolder = fs.statSync(path.join(root, start)).isDirectory();
  const inside = isFolder ? fs.readdirSync(path.join(root, start), { recursive: true, encoding: 'utf8' }) : [''];
  const tests: TestFile[] = [];
  const leftOut = new Map<string, number>();
  for (const name of inside.map((each) => path.posix.join(start, each)).sort()) {
    const isScript = /\.(any|window)\.js$/.test(name);
    if (NOT_TESTS.test(name) || !(isScript || /\.(html?|xhtml|xht|xml|svg)$/.test(name))) continue;
    const text = fs.readFileSync(path.join(root, name), 'utf8');
    if (!isScript && !text.includes('testharness.js')) continue;
    const isInLayout = [...LAYOUT.keys()].some((folder) => name.startsWith(`${folder}/`));
    if (isInLayout && !text.includes('check-layout-th.js')) continue;
    const isXml = !isScript && !/\.html?$/.test(name);
    const need = isXml ? 'XML' : Object.entries(NEEDS).find(([, sign]) => sign.test(`${name} ${text}`))?.[0];
    if (need) leftOut.set(need, (leftOut.get(need) ?? 0) + 1);
    else tests.push({ name, scripts: isScript ? scriptsOf(name, text) : undefined });
  }
  return { tests, leftOut };
}

/** The page that runs a test file. */
export function pageOf(root: string, { name, scripts }: TestFile): string {
  if (!scripts) return fs.readFileSync(path.join(root, name), 'utf8');
  return `<!doctype html><div id="log"></div>${scripts.map((src) => `<script src="${src}"></script>`).join('')}`;
}
