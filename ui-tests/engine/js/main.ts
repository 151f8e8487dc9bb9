/** The plain host's entry: sets up the window, and exports what the Rust side calls. */

import "./web/window";
import "./loader/commonjs";
import { setViewport } from "./css/media";
import { flushLayout } from "./layout/flush";
import { loadPage } from "./loader/page";
import { settle } from "./loop/frames";

export { advanceTo } from "./loop/frames";
export { describeError } from "./loop/callbacks";
export { flushLayout };

/** Shows the app's `index.html`, and throws if it cannot be loaded. */
export function open(width: number, height: number, scale: number): void {
  const failures: unknown[] = [];
  setViewport({ width, height, scale });
  loadPage().catch((error) => failures.push(error));
  settle();
  if (failures.length > 0) throw failures[0];
}
