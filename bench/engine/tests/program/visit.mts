// Opens a page at a phone's width, clicks the given labels, and prints what happened as JSON.
import { createRequire } from 'node:module';
import { pathToFileURL } from 'node:url';

const [packages, executablePath, file, ...labels] = process.argv.slice(2);
const { chromium } = createRequire(`${packages}/`)('playwright-core');
const url = pathToFileURL(file).href;
const args = ['--disable-background-networking', '--host-resolver-rules=MAP * ~NOTFOUND'];
const browser = await chromium.launch({ executablePath, args });
const page = await browser.newPage({ viewport: { width: 360, height: 740 } });
const errors = [];
const requests = [];
page.on('console', (message) => errors.push(message.text()));
page.on('pageerror', (error) => errors.push(error.message));
page.on('request', (request) => request.url() === url || requests.push(request.url()));

await page.goto(url);
const texts = [await page.innerText('body')];
for (const label of labels) {
  await page.locator('label').getByText(label, { exact: true }).click();
  texts.push(await page.innerText('body'));
}
const active = await page.locator('script, img').count();
const overflow = await page.evaluate('document.documentElement.scrollWidth - innerWidth');
console.log(JSON.stringify({ errors, requests, active, overflow, texts }));
await browser.close();
