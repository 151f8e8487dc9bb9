/** What has been drawn on a canvas, kept as SVG. The painter gets it through the canvas's copy in the mirror. */

import type { Element } from '../../dom/element';
import { beforeLayout } from '../flush';
import { HANDLE, invalidate, mirrorAttribute, mirrorSteps } from '../mirror';
import { NONE } from '../../native';

export type Canvas = Element & { width: number; height: number };

export const drawings = new WeakMap<Element, Drawing>();
/** Those that their copies do not show yet. */
const changed = new Set<Drawing>();
let ids = 0;

export const newId = (): string => `c${ids++}`;

export class Drawing {
  /** SVG elements, in the canvas's pixels. */
  markup = '';
  /** What the markup lacks, by name. */
  readonly undrawn = new Set<string>();

  constructor(readonly canvas: Canvas) {
    drawings.set(canvas, this);
    this.touch();
  }

  touch(): void {
    if (this.canvas[HANDLE] === NONE) return;
    changed.add(this);
    invalidate();
  }

  set(markup: string): void {
    this.markup = markup;
    this.touch();
  }

  clear(): void {
    this.undrawn.clear();
    this.set('');
  }

  leaveOut(name: string): void {
    this.undrawn.add(`${name} on a <canvas>`);
    this.touch();
  }
}

export function clipped(markup: string, path: string, rule: string): string {
  const id = newId();
  const clip = `<clipPath id="${id}"><path d="${path}" clip-rule="${rule}"/></clipPath>`;
  return `${clip}<g clip-path="url(#${id})">${markup}</g>`;
}

function show(): void {
  for (const { canvas, markup, undrawn } of changed) {
    const { width, height } = canvas;
    const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}">${markup}</svg>`;
    mirrorAttribute(canvas, 'tt-drawing', markup && width && height ? svg : '');
    mirrorAttribute(canvas, 'tt-undrawn', [...undrawn].join('\n'));
  }
  changed.clear();
}

/** Called with the first context, so that other pages pay nothing. */
export function showDrawings(): void {
  if (beforeLayout.includes(show)) return;
  beforeLayout.push(show);
  mirrorSteps.copied.set('canvas', (canvas) => drawings.get(canvas)?.touch());
}
