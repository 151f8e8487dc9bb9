/** The wall time and the memory of whole commands. */

import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";

export interface Command {
  argv: string[];
  env?: Record<string, string>;
}

const SAMPLE_MS = 5;

function start({ argv: [program, ...given], env }: Command): [ChildProcess, Promise<void>] {
  const child = spawn(program, given, { env: { ...process.env, ...env }, stdio: ["ignore", "pipe", "pipe"] });
  let output = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (text) => (output += text));
  const ended = once(child, "close").then(([code]) => {
    if (code !== 0) throw new Error(`${program} ${given.join(" ")} failed:\n${output}`);
  });
  return [child, ended];
}

export async function wallMs(command: Command): Promise<number> {
  const started = performance.now();
  await start(command)[1];
  return performance.now() - started;
}

/** The proportional set size of a process and its descendants, in which a shared page counts once. */
function treeKb(pid: string): number {
  try {
    const own = Number(/^Pss:\s+(\d+)/m.exec(readFileSync(`/proc/${pid}/smaps_rollup`, "utf8"))?.[1] ?? 0);
    const children = readdirSync(`/proc/${pid}/task`).flatMap((task) => readFileSync(`/proc/${pid}/task/${task}/children`, "utf8").match(/\d+/g) ?? []);
    return children.reduce((total, child) => total + treeKb(child), own);
  } catch {
    // It ended while it was read.
    return 0;
  }
}

/** Sampling takes CPU time, so this run is not timed. Linux only. */
export async function peakMb(command: Command): Promise<number> {
  const [child, ended] = start(command);
  let peak = 0;
  while ((await Promise.race([ended, sleep(SAMPLE_MS, "running")])) === "running") peak = Math.max(peak, treeKb(String(child.pid)));
  if (peak === 0) throw new Error("the memory could not be read from /proc");
  return peak / 1024;
}
