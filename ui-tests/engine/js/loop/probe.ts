/** The points at which the host can be measured. They do nothing until automation fills them in. */

export const probe = {
  /** Runs `work` as a named part of whatever is running now. */
  span<T>(_name: string, work: () => T): T {
    return work();
  },
  /** Ends a scene update. `tick` is true for the display ticks in the middle of a wait. */
  frame: (() => {}) as (tick: boolean) => void,
};
