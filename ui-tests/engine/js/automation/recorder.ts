/** The functions that the Rust side adds for automation, and the host's measuring points wired to them. */

import { probe } from '../loop/probe';
import { clock } from '../loop/tasks';
import { native } from '../native';
import { tab } from '../web/tab';

interface Recorder {
  beginStep(name: string, span: string): void;
  endStep(error: string | null): void;
  beginSpan(name: string): void;
  endSpan(): void;
  /** Ends a scene update at a virtual time. */
  frame(nowMs: number, tick: boolean): void;
  /** Fits the pixel surface to the viewport, as part of the next frame. */
  resizeSurface(): void;
  render(): void;
  screenshot(name: string): void;
  compareScreenshot(name: string, threshold: number, maxPixels: number): void;
  compareSnapshot(name: string, text: string): void;
  /** JSON of the summary of all frames so far. */
  frameSummary(): string;
  sleep(ms: number): void;
}

export const recorder = native as unknown as Recorder;

probe.span = (name, work) => {
  recorder.beginSpan(name);
  try {
    return work();
  } finally {
    recorder.endSpan();
  }
};
probe.frame = (tick) => recorder.frame(tab.arrival.elapsed + clock.now, tick);
