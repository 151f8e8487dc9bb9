/** Runs the named parts. `run` starts it in a copy of this folder. */

import { availableParallelism, cpus, loadavg } from 'node:os';
import { app, dashboard } from './apps.ts';
import { benchScale, harness } from './bench.ts';
import { domScale } from './dom.ts';
import { e2eScale, replay, transcript } from './e2e.ts';
import { ui, uiScale } from './ui.ts';
import { vitest } from './vitest.ts';

const PARTS: Record<string, () => Promise<void>> = {
  ui,
  'ui-dashboard': dashboard,
  vitest,
  harness,
  transcript,
  replay,
  'ui-scale': uiScale,
  'ui-dom': domScale,
  'bench-scale': benchScale,
  'e2e-scale': e2eScale,
};

console.log(
  `${cpus()[0].model}, ${availableParallelism()} cores, load ${loadavg()[0].toFixed(1)}. Medians, with the range.`,
);
const given = process.argv.slice(2);
if (given[0] === 'ui-app') await app(given[1], given[2]);
else for (const name of given) await PARTS[name]();
