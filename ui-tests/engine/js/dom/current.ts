/** The one document and window, for the modules that their classes are built from. */

import type { Document } from './document';
import type { EventTarget } from './event-target';

export const ORIGIN = 'http://localhost';

export const current = {
  document: undefined as unknown as Document,
  window: globalThis as unknown as EventTarget,
  href: `${ORIGIN}/`,
  viewport: { width: 800, height: 600, scale: 1 },
};
