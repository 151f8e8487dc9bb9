/** Tracks the form controls whose state has changed, and has them redraw themselves before the next layout. */

import { focusedElement } from '../dom/focus';
import { mirrorState } from '../dom/mirror';
import { beforeLayout, layoutState } from '../layout/flush';
import type { Control } from './control';

/** The controls that are in the document. */
export const controls = new Set<Control>();
const stale = new Set<Control>();

export function redraw(control: Control): void {
  if (!control.isConnected) return;
  stale.add(control);
  layoutState.dirty = true;
}

export function syncControls(): void {
  for (const control of stale) {
    if (!control.isConnected) continue;
    control._draw?.();
    if (control === focusedElement()) mirrorState(control, 'focus', true);
  }
  stale.clear();
}

beforeLayout.push(syncControls);
