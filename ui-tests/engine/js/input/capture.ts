/** The pointer's capture target. */

import type { Element } from '../dom/element';

export const capture = {
  /** Capture can only be taken while a button is down. */
  allowed: false,
  /** What the app asked for. It takes effect before the next pointer event. */
  wanted: null as Element | null,
  held: null as Element | null,
};
