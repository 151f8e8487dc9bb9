/** The pointer's capture target: https://w3c.github.io/pointerevents/#pointer-capture */

import { Element } from '../dom/element';

export const capture = {
  /** Capture can only be taken while a button is down. */
  allowed: false,
  /** What the app asked for. It takes effect before the next pointer event. */
  wanted: null as Element | null,
  held: null as Element | null,
};

export abstract class PointerCapture extends Element {
  setPointerCapture(): void {
    if (capture.allowed) capture.wanted = this;
  }
  releasePointerCapture(): void {
    if (capture.wanted === this) capture.wanted = null;
  }
  hasPointerCapture(): boolean {
    return capture.wanted === this;
  }
}
