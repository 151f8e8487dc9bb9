// `test` with the harness's browser in place of a launched one, and the app's page object.
import { test as base } from '@playwright/test';
import { ExampleApp } from './example-app';

export const test = base.extend<{ app: ExampleApp }>({
  browser: [
    async ({ playwright }, use) => {
      const endpoint = process.env.BENCH_CDP_URL;
      if (!endpoint) throw new Error('BENCH_CDP_URL is not set: it names the Chromium to attach to');
      const browser = await playwright.chromium.connectOverCDP(endpoint);
      await use(browser);
      // On an attached browser this only disconnects.
      await browser.close();
    },
    { scope: 'worker' },
  ],
  app: ({ page }, use) => use(new ExampleApp(page)),
});
