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

/** Sorted by due time and then by arrival, with the next task last. */
const queue: Task[] = [];
const live = new Map<number, Task>();
let running: Task | undefined;
let lastId = 0;

function enqueue(task: Task, delay: number): void {
  task.chain = delay > 0 ? 0 : (running?.chain ?? 0) + 1;
  const braked = task.chain > MAX_CHAIN || task.nesting > MAX_NESTING;
  task.due = clock.now + (braked ? Math.max(delay, MIN_DELAY_MS) : delay);
  let [low, high] = [0, queue.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (queue[middle].due > task.due) low = middle + 1;
    else high = middle;
  }
  queue.splice(low, 0, task);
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
  live.delete(Number(id));
}

/** When the next task is due, or infinity. */
export function nextDue(): number {
  while (queue.length > 0 && !live.has(queue[queue.length - 1].id)) queue.pop();
  return queue.length > 0 ? queue[queue.length - 1].due : Infinity;
}

function runTask(task: Task): void {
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
    while (nextDue() <= clock.now) runTask(queue.pop()!);
  });
  return true;
}
