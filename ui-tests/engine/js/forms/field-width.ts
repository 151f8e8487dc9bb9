/**
 * The natural width of text fields, which the engine takes to be 300 px. The host's sheet sets a `width` in its place,
 * but a width also keeps a box from stretching, so it goes only to the fields that would not stretch.
 */

import { mirrorAttribute } from '../dom/mirror';
import { afterLayout } from '../layout/flush';
import { native } from '../native';
import { controls } from './appearance';
import type { Control } from './control';

const DEFAULT_COLUMNS = 20;

/** The columns that each field's copy was given, and 0 for one that stretches. */
const fieldColumns = new WeakMap<Control, number>();

function stretches(field: Control): boolean {
  const own = (property: string): string => native.computedStyle(field._handle, property);
  const outer = (property: string): string => native.computedStyle(field.parentElement!._handle, property);
  const display = outer('display');
  const axis = display.endsWith('grid')
    ? 'justify'
    : display.endsWith('flex') && outer('flex-direction').startsWith('column') && 'align';
  if (!axis) return false;
  const alignment = own(`${axis}-self`) === 'auto' ? outer(`${axis}-items`) : own(`${axis}-self`);
  return ['normal', 'stretch', 'legacy'].includes(alignment);
}

afterLayout.push(() => {
  for (const field of controls) {
    if (!field._isText) continue;
    const stated = Number.parseInt(field.getAttribute(field.localName === 'input' ? 'size' : 'cols') ?? '', 10);
    const columns = stretches(field) ? 0 : stated > 0 ? stated : DEFAULT_COLUMNS;
    if (columns === (fieldColumns.get(field) ?? 0)) continue;
    fieldColumns.set(field, columns);
    drawColumns(field);
  }
});

export function drawColumns(field: Control): void {
  const columns = fieldColumns.get(field);
  if (columns === undefined) return;
  mirrorAttribute(field, 'tt-columns', columns > 0 ? '' : null);
  mirrorAttribute(field, 'style', `--tt-columns: ${columns}; ${field.getAttribute('style') ?? ''}`);
}
