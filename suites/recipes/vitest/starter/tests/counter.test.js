import { afterAll, afterEach, beforeAll, beforeEach, test } from 'vitest';
import puppeteer from 'puppeteer-core';

let browser, context, page;
const expectCount = (text) =>
  page.waitForFunction((text) => document.querySelector('output').value === text, { timeout: 5000 }, text);

beforeAll(async () => {
  browser = await puppeteer.connect({ browserURL: process.env.BENCH_CDP_URL });
});
afterAll(() => browser.disconnect());
beforeEach(async () => {
  context = await browser.createBrowserContext();
  page = await context.newPage();
  await page.goto(process.env.BENCH_APP_URL);
});
afterEach(() => context.close());

test('starts at zero', async () => {
  await expectCount('0');
});

test('counts clicks', async () => {
  await page.click('button', { count: 2 });
  await expectCount('2');
});
