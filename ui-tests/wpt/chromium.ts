/** Runs a file in Chromium. Only the subtests that it passes count towards a score. */

import { chromium, type Page } from 'playwright-core';
import { COLLECTOR, type Engine, LIMIT_MS, type Outcome } from './harness.ts';
import { serve } from './server.ts';

export async function startChromium(root: string, executablePath: string): Promise<Engine> {
  const server = await serve(root);
  const args = ['--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'];
  const browser = await chromium.launch({ executablePath, args });
  const context = await browser.newContext({ viewport: { width: 800, height: 600 } });
  await context.addInitScript(COLLECTOR);
  const idle: Page[] = [];
  return {
    async run(file): Promise<Outcome> {
      const page = idle.pop() ?? (await context.newPage());
      try {
        await page.goto(server.urlOf(file), { waitUntil: 'commit' });
        const json = await page.waitForFunction('self.wptOutcome', null, { timeout: LIMIT_MS, polling: 20 });
        const outcome = JSON.parse((await json.jsonValue()) as string) as Outcome;
        idle.push(page);
        return outcome;
      } catch (error) {
        await page.close();
        return { subtests: [], error: `${error}` };
      }
    },
    async close(): Promise<void> {
      await browser.close();
      server.close();
    },
  };
}
