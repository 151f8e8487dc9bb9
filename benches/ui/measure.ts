/** Measures the UI host beside Playwright Test and Vitest, and prints a table. `run` starts it in a copy of this folder. */

import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { availableParallelism, cpus, loadavg } from "node:os";
import { type Command, peakMb, wallMs } from "./commands.ts";

const [host, rounds = "7"] = process.argv.slice(2);
const [SCRIPTS, WORKERS] = [50, String(availableParallelism())];
const FRAME_BUDGET_MS = 1000 / 60;

interface Report {
  steps: { name: string; duration_ms: number }[];
  frames: { cpu_ms: number; render_cpu_ms: number | null }[];
  processMetrics: { peakRssBytes: number };
}

const ours = (script: string): Command => ({ argv: [host, "test", "app", `app/tests/${script}.test.ts`, "--out", "out"] });
const playwright = (specs: string): Command => ({ argv: ["node_modules/.bin/playwright", "test", "--workers", WORKERS], env: { SPECS: specs } });
const vitest: Command = { argv: ["node_modules/.bin/vitest", "run", "--dir", "vitest"] };

const median = (values: number[]): number => {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
};
const figure = (value: number): string => value.toFixed(value < 100 ? 1 : 0);
const spread = (values: number[], unit: string): string => `${figure(median(values))}${unit} (${figure(Math.min(...values))}–${figure(Math.max(...values))})`;

async function reportOf(command: Command): Promise<Report> {
  await wallMs(command);
  return JSON.parse(readFileSync("out/report.json", "utf8"));
}

/** The two take turns, after a round that warms their caches. Each round gives one ratio. */
async function row(work: string, peer: string, unit: string, count: number, us: () => Promise<number>, them: () => Promise<number>): Promise<void> {
  const all: [number, number][] = [];
  for (let round = 0; round <= count; round++) all.push([await us(), await them()]);
  const kept = all.slice(1);
  const cells = [spread(kept.map(([own]) => own), unit), peer, spread(kept.map(([, theirs]) => theirs), unit), spread(kept.map(([own, theirs]) => theirs / own), "×")];
  console.log(`| ${work} | ${cells.join(" | ")} | ${count} |`);
}

for (let index = 0; index < SCRIPTS; index++) {
  cpSync("app/tests/clicks.test.ts", `app/many/clicks-${index}.test.ts`);
  cpSync("playwright/clicks.spec.ts", `many/clicks-${index}.spec.ts`);
}
writeFileSync("app/timetrial.json", JSON.stringify({ version: 1, scripts: "many" }));
const many: Command = { argv: [host, "run", "--suite", "app", "--test-threads", WORKERS] };

const [count, few] = [Number(rounds), Math.ceil(Number(rounds) / 3)];
console.log(`${cpus()[0].model}, ${WORKERS} cores, load ${loadavg()[0].toFixed(1)}. Medians, with the range.\n`);
console.log("| Work | Timetrial | Peer | Its figure | Ratio | Rounds |\n| --- | ---: | --- | ---: | ---: | ---: |");
await row("One script", "Playwright Test", " ms", count, () => wallMs(ours("clicks")), () => wallMs(playwright("playwright")));
// The host is too brief to sample, so its figure is the kernel's peak RSS, which is never below its PSS.
await row("Its peak memory", "Playwright Test", " MB", few, async () => (await reportOf(ours("clicks"))).processMetrics.peakRssBytes / 2 ** 20, () => peakMb(playwright("playwright")));
await row("One script", "Vitest with jsdom", " ms", count, () => wallMs(ours("clicks")), () => wallMs(vitest));
await row(`${SCRIPTS} scripts`, "Playwright Test", " ms", few, () => wallMs(many), () => wallMs(playwright("many")));

const waited = async (): Promise<number> => (await reportOf(ours("wait"))).steps.find(({ name }) => name === "wait 10000")!.duration_ms;
await row("`ui.wait(10000)`, animating", "real time", " ms", count, waited, async () => 10_000);

const frame = async (): Promise<number> => median((await reportOf(ours("frames"))).frames.filter((each) => each.render_cpu_ms !== null).map((each) => each.cpu_ms));
await row("A frame to pixels", "the 60 Hz budget", " ms", count, frame, async () => FRAME_BUDGET_MS);
