/** How the UI host's DOM operations and locators grow with the number of rows. Linear is 10×, and quadratic 100×. */

import { readFileSync, writeFileSync } from 'node:fs';
import { program, wallMs } from './commands.ts';
import { type Cost, scaleHeading, scaleRow } from './tables.ts';

interface Report {
  steps: { duration_ms: number }[];
  processMetrics: { peakRssBytes: number };
}

async function costOf(name: string, size: number): Promise<Cost> {
  const script = `import { testOf } from './operations.js';\nexport default testOf(${JSON.stringify(name)}, ${size});\n`;
  writeFileSync('ui/dom/scale.test.ts', script);
  await wallMs({
    argv: [program('ui'), 'test', 'dom', 'dom/scale.test.ts', '--out', 'out', '--timeout', '5m'],
    cwd: 'ui',
  });
  const { steps, processMetrics } = JSON.parse(readFileSync('ui/out/report.json', 'utf8')) as Report;
  return { ms: steps.at(-1)!.duration_ms, mb: processMetrics.peakRssBytes / 2 ** 20 };
}

export async function domScale(): Promise<void> {
  const { OPERATIONS } = (await import(`${import.meta.dirname}/ui/dom/operations.js`)) as { OPERATIONS: object };
  scaleHeading();
  for (const name of Object.keys(OPERATIONS)) await scaleRow(name, 1000, 3, (size) => costOf(name, size));
}
