/**
 * Blitz reads a control's type and a button's label only when the element is made, takes every field to be 300 px
 * wide, and has no select, slider or progress bar. The host's sheet draws those from what is set here.
 */

import { attribute } from '../dom/attributes';
import type { Element } from '../dom/element';
import { htmlName } from '../dom/tree';
import { buttonType, inputType, isTextField } from '../html/forms/kinds';
import type * as options from '../html/forms/options';
import { loadModule } from '../idl/lazy';
import { parseInteger } from '../idl/strings';
import { native } from '../native';
import { afterLayout } from './flush';
import { HANDLE, mirrorAttribute, mirrorSteps, recopy, setAddedStyle } from './mirror';
import { steps } from '../dom/steps';
import { afterDrawing, copiedControls, drawFill } from './states';

const DEFAULT_COLUMNS = 20;
const KNOWN_TYPES = ['text', 'password', 'email', 'number', 'search', 'tel', 'url'];

/** The columns that each field's copy was given, and 0 for one that stretches. */
const fieldColumns = new WeakMap<Element, number>();

function stretches(field: Element): boolean {
  if (!field.parentElement) return false;
  const own = (property: string): string => native.computedStyle(field[HANDLE], property);
  const outer = (property: string): string => native.computedStyle(field.parentElement![HANDLE], property);
  const display = outer('display');
  const isColumn = display.endsWith('flex') && outer('flex-direction').startsWith('column');
  const axis = display.endsWith('grid') ? 'justify' : isColumn && 'align';
  if (!axis) return false;
  const alignment = own(`${axis}-self`) === 'auto' ? outer(`${axis}-items`) : own(`${axis}-self`);
  return ['normal', 'stretch', 'legacy'].includes(alignment);
}

function drawColumns(field: Element): void {
  const columns = fieldColumns.get(field);
  if (columns === undefined) return;
  mirrorAttribute(field, 'tt-columns', columns > 0 ? '' : null);
  setAddedStyle(field, 'columns', `--tt-columns: ${columns}`);
}

/** A width also keeps a box from stretching, so it goes only to the fields that would not stretch. */
function sizeFields(): void {
  for (const field of copiedControls().filter(isTextField)) {
    const stated = parseInteger(attribute(field, htmlName(field) === 'input' ? 'size' : 'cols')) ?? 0;
    const columns = stretches(field) ? 0 : stated > 0 ? stated : DEFAULT_COLUMNS;
    if (columns === (fieldColumns.get(field) ?? 0)) continue;
    fieldColumns.set(field, columns);
    drawColumns(field);
  }
}

function drawMore(control: Element): void {
  if (isTextField(control)) drawColumns(control);
  if (inputType(control) === 'range') mirrorAttribute(control, 'tt-range', '');
  if (htmlName(control) === 'progress') drawFill(control, Reflect.get(control, 'position'));
  if (htmlName(control) !== 'select') return;
  const { optionLabel, optionsOf } = loadModule<typeof options>('html/forms/options.ts');
  const longest = optionsOf(control)
    .map(optionLabel)
    .reduce((a, b) => (b.length > a.length ? b : a), '');
  mirrorAttribute(control, 'tt-longest', longest);
}

export function fillEngineGaps(): void {
  afterLayout.push(sizeFields);
  afterDrawing.push(drawMore);
  mirrorSteps.values.set('input', (input, name, value) =>
    name === 'type' && isTextField(input) && !KNOWN_TYPES.includes(value) ? 'text' : value,
  );
  steps.attributeChanged.push((element, { name }, old, value) => {
    if (name !== 'type' && name !== 'value') return;
    if (old !== value && htmlName(element) === 'input' && (name === 'type' || buttonType(element))) recopy(element);
  });
}
