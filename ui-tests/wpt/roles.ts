/**
 * Compares `getByRole` in the host with Playwright's in Chromium, on the markup of the Web Platform Tests of accessible
 * names and ARIA, and on roles.html. For each role and name that Playwright sees, both must find the same elements.
 *
 *   [WPT_DIR=CHECKOUT] node ui-tests/wpt/roles.ts PROGRAM
 */

import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { chromium, type Locator, type Page } from 'playwright-core';

type Role = Parameters<Page['getByRole']>[0];

interface Question {
  role: string;
  /** Without one, all elements of the role are asked for. */
  name?: string;
  /** The numbers of the elements that Playwright finds. */
  found: string[];
}

const NUMBER_ELEMENTS = `document.body.querySelectorAll('*').forEach((element, at) => element.setAttribute('data-at', at))`;

const SCRIPT = `import pages from './pages.json';
export default {
  async run(ui) {
    let asked = 0, wrong = 0;
    for (const { file, html, questions } of pages) {
      document.body.innerHTML = html;
      ${NUMBER_ELEMENTS};
      for (const { role, name, found } of questions) {
        const locator = ui.getByRole(role, { name: name === '' ? /^$/ : name, exact: true });
        const ours = [];
        for (let at = 0, count = await locator.count(); at < count; at++) ours.push(await locator.nth(at).attribute('data-at'));
        asked++;
        if (ours.join() === found.join()) continue;
        wrong++;
        console.log(\`\${file}: \${role} "\${name}" is [\${ours}] and not [\${found}]\`);
      }
    }
    console.log(\`\${asked - wrong} of \${asked} roles and names agree, on \${pages.length} pages\`);
    if (wrong > 0 || asked === 0) throw new Error('the host differs from Playwright');
  },
};`;

/** The styles and the body of a test, without what runs it. */
function markupOf(file: string): string {
  const html = fs.readFileSync(file, 'utf8').replace(/<script[^]*?<\/script>|<link[^>]*>|<title>.*?<\/title>/gi, '');
  return html.replace(/<(iframe|img)\b([^>]*?)\bsrc=/gi, '<$1$2data-src=');
}

async function numbersOf(locator: Locator): Promise<string[]> {
  return Promise.all((await locator.all()).map(async (match) => (await match.getAttribute('data-at'))!));
}

async function questionsOf(page: Page, html: string): Promise<Question[]> {
  await page.evaluate(`document.body.innerHTML = ${JSON.stringify(html)}; ${NUMBER_ELEMENTS}`);
  const tree = await page.locator('body').ariaSnapshot();
  const lines = new Map(
    Array.from(tree.matchAll(/^ *- '?([a-z]+)(?: ("(?:\\.|[^"\\])*"))?/gm), ([, ...parts]) => [parts.join(), parts]),
  );
  const questions: Question[] = [];
  for (const [role, quoted] of lines.values()) {
    const name = JSON.parse(quoted?.replaceAll("''", "'") ?? '""') as string;
    const found = await numbersOf(page.getByRole(role as Role, { name: name || /^$/, exact: true }));
    if (found.length > 0) questions.push({ role, name, found });
  }
  for (const role of new Set(questions.map((each) => each.role))) {
    questions.push({ role, found: await numbersOf(page.getByRole(role as Role)) });
  }
  return questions;
}

const root = process.env.WPT_DIR ?? '';
const files = root ? fs.globSync(['accname/*.html', 'wai-aria/*.html'], { cwd: root }).sort() : [];
const executablePath = process.env.TIMETRIAL_CHROMIUM ?? '/usr/bin/chromium';
const browser = await chromium.launch({ executablePath, args: ['--host-resolver-rules=MAP * ~NOTFOUND'] });
const page = await browser.newPage();
await page.setContent('<!doctype html><body>');
const pages = [];
const own = fs.readFileSync(path.join(import.meta.dirname, 'roles.html'), 'utf8');
const sources = [
  ...files.map((file) => ({ file, html: markupOf(path.join(root, file)) })),
  ...own
    .split(/<\/?section>/)
    .filter((_, at) => at % 2 === 1)
    .map((html) => ({ file: 'roles.html', html })),
];
for (const { file, html } of sources) pages.push({ file, html, questions: await questionsOf(page, html) });
await browser.close();

const app = fs.mkdtempSync(path.join(os.tmpdir(), 'timetrial-roles-'));
process.on('exit', () => fs.rmSync(app, { recursive: true }));
fs.writeFileSync(path.join(app, 'index.html'), '<!doctype html><body>');
fs.writeFileSync(path.join(app, 'pages.json'), JSON.stringify(pages));
fs.writeFileSync(path.join(app, 'roles.test.ts'), SCRIPT);
const args = ['test', app, 'roles.test.ts', '--out', path.join(app, 'out'), '--timeout', '5m'];
process.exitCode = spawnSync(process.argv[2], args, { stdio: ['ignore', 'ignore', 'inherit'] }).status ?? 1;
