/** A loop that waits for the time to change would never end on a clock that only moves between tasks. */

import { clock } from '../loop/tasks';

/** More than any rendering reads the time, and still only a few milliseconds of such a loop. */
const READS_PER_MS = 10_000;

export function endBusyWaits(): void {
  let [reads, lastTime] = [0, clock.now];
  const count = (): void => {
    reads = lastTime === clock.now ? reads + 1 : 0;
    lastTime = clock.now;
    if (reads === READS_PER_MS) clock.now++;
  };
  for (const holder of [Date, Object.getPrototypeOf(Reflect.get(globalThis, 'performance'))]) {
    const own = holder.now;
    holder.now = function now(): number {
      count();
      return own.call(this);
    };
  }
}
