/** The virtual clock, and the queue of timers and other tasks that are due on it. */

import { invoke } from './callbacks';
import { probe } from './probe';

interface Task {
  id: number;
  due: number;
  run: () => unknown;
  /** How many timers led to this one: HTML's timer nesting level. */
  nesting: number;
  /** How many tasks in a row led to this one with no delay between them. */
  chain: number;
  interval?: number;
}

/** HTML's rule: past five levels of nesting a timer waits at least 4 ms. */
const MAX_NESTING = 5;
const MIN_DELAY_MS = 4;
/** The same brake for messages, which would otherwise hold a clock still that only moves between tasks. */
const MAX_CHAIN = 100;

export const clock = { now: 0 };

/** The tasks of each due time, in order of arrival. A cancelled task leaves at once. */
const dueAt = new Map<number, Set<Task>>();
/** The keys of `dueAt`, as a binary heap with the earliest first. */
const times: number[] = [];
const live = new Map<number, Task>();
let running: Task | undefined;
let lastId = 0;

function pushTime(time: number): void {
  let at = times.length;
  for (; at > 0 && times[(at - 1) >> 1] > time; at = (at - 1) >> 1) times[at] = times[(at - 1) >> 1];
  times[at] = time;
}

function dropEarliestTime(): void {
  dueAt.delete(times[0]);
  const last = times.pop()!;
  let at = 0;
  for (let child = 1; child < times.length; child = 2 * at + 1) {
    if (times[child + 1] < times[child]) child++;
    if (times[child] >= last) break;
    times[at] = times[child];
    at = child;
  }
  if (times.length > 0) times[at] = last;
}

function enqueue(task: Task, delay: number): void {
  task.chain = delay > 0 ? 0 : (running?.chain ?? 0) + 1;
  const braked = task.chain > MAX_CHAIN || task.nesting > MAX_NESTING;
  task.due = clock.now + (braked ? Math.max(delay, MIN_DELAY_MS) : delay);
  if (!dueAt.has(task.due)) {
    dueAt.set(task.due, new Set());
    pushTime(task.due);
  }
  dueAt.get(task.due)!.add(task);
  live.set(task.id, task);
}

export function queueTask(run: () => unknown, delay = 0): number {
  enqueue({ id: ++lastId, due: 0, run, nesting: 0, chain: 0 }, delay);
  return lastId;
}

export function startTimer(run: () => unknown, timeout: unknown, repeat: boolean): number {
  const delay = Math.max(0, Number(timeout) | 0);
  const nesting = (running?.nesting ?? 0) + 1;
  enqueue({ id: ++lastId, due: 0, run, nesting, chain: 0, interval: repeat ? delay : undefined }, delay);
  return lastId;
}

export function cancelTask(id: unknown): void {
  const task = live.get(Number(id));
  if (!task) return;
  live.delete(task.id);
  dueAt.get(task.due)?.delete(task);
}

/** An app that clears every id up to its last timer's must not cancel the host's own tasks. */
export function cancelTimer(id: unknown): void {
  if (live.get(Number(id))?.nesting) cancelTask(id);
}

/** When the next task is due, or infinity. */
export function nextDue(): number {
  while (times.length > 0 && dueAt.get(times[0])!.size === 0) dropEarliestTime();
  return times[0] ?? Infinity;
}

function runTask(task: Task): void {
  dueAt.get(task.due)!.delete(task);
  running = task;
  invoke(task.run);
  if (task.interval !== undefined && live.has(task.id)) {
    task.nesting++;
    enqueue(task, task.interval);
  } else {
    live.delete(task.id);
  }
  running = undefined;
}

/** Runs every task that is due now, those that they queue included. Returns whether there was one. */
export function runDueTasks(): boolean {
  if (nextDue() > clock.now) return false;
  probe.span('js.tick', () => {
    while (nextDue() <= clock.now) runTask(dueAt.get(times[0])!.values().next().value!);
  });
  return true;
}
