import { writeFileSync } from 'node:fs';
import { test } from '@playwright/test';
import type { TestDefinition } from '@timetrial/test';
import { cpuMs, tree } from '../../commands.ts';
import { addRoutes, uiOf } from './ui.ts';

const { SCRIPT, PICTURES, COST } = process.env as Record<string, string>;

test('the flow', async ({ browser }) => {
  const script: TestDefinition = (await import(SCRIPT)).default;
  const { width = 800, height = 600, scale } = script.viewport ?? {};
  const page = await browser.newPage({ viewport: { width, height }, deviceScaleFactor: scale });
  await addRoutes(page, script.routes ?? {});
  await page.goto(script.url ?? './');
  await script.run(uiOf(page, PICTURES));

  // Read while all of Chromium's processes live, since some end with no parent to count their time.
  const total = (pids: number[]): number => pids.reduce((sum, pid) => sum + cpuMs(pid), 0);
  const cost = { cpuMs: total(tree(process.ppid)), browserCpuMs: total(tree(process.pid).slice(1)) };
  writeFileSync(COST, JSON.stringify(cost));
});
