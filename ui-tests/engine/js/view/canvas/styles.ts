/** Colours, gradients and fonts: https://html.spec.whatwg.org/multipage/canvas.html#fill-and-stroke-styles */

import { fail } from '../../idl/convert';
import { defineInterface, requireInternal } from '../../idl/interface';
import { native } from '../../native';

export const SHAPE = Symbol('shape');
const STOPS = Symbol('stops');
const PIXELS: Record<string, number> = { px: 1, pt: 4 / 3, em: 10, rem: 16, '%': 0.1 };

/** The colour as a canvas gives it back, or undefined for what is none. */
export function toColor(value: unknown): string | undefined {
  const [red, green, blue, alpha] = native.canvasColor(`${value}`.trim().toWellFormed());
  if (alpha === undefined) return undefined;
  if (alpha < 1) return `rgba(${red}, ${green}, ${blue}, ${+alpha.toFixed(3)})`;
  return `#${((1 << 24) | (red << 16) | (green << 8) | blue).toString(16).slice(1)}`;
}

/** An SVG element, by its name and its attributes. */
interface Shape {
  name: 'linearGradient' | 'radialGradient';
  attributes: string;
}

export class CanvasGradient {
  /** Undefined for a conic one, which SVG lacks. */
  [SHAPE]?: Shape;
  [STOPS]: { offset: number; color: string }[] = [];

  constructor(key?: unknown, shape?: Shape) {
    requireInternal(key);
    this[SHAPE] = shape;
  }
  addColorStop(offset: number, color: string): void {
    if (!(offset >= 0 && offset <= 1)) fail('IndexSizeError', `the offset ${offset} is not from 0 to 1`);
    this[STOPS].push({ offset: +offset, color: toColor(color) ?? fail('SyntaxError', `'${color}' is no colour`) });
  }
}
defineInterface(CanvasGradient);

export function gradientElement(gradient: CanvasGradient, id: string): string {
  const { name, attributes } = gradient[SHAPE]!;
  const stops = gradient[STOPS].toSorted((a, b) => a.offset - b.offset);
  const inside = stops.map(({ offset, color }) => `<stop offset="${offset}" stop-color="${color}"/>`).join('');
  return `<${name} id="${id}" gradientUnits="userSpaceOnUse" ${attributes}>${inside}</${name}>`;
}

/** It paints nothing, which the picture's warnings say. */
export class CanvasPattern {
  constructor(key?: unknown) {
    requireInternal(key);
  }
  setTransform(): void {}
}
defineInterface(CanvasPattern);

export interface Font {
  /** As CSS's shorthand. */
  text: string;
  size: number;
  /** For the natives. */
  json: string;
}

const fonts = new Map<string, Font | undefined>();

function parseFont(text: string): Font | undefined {
  const block = native.declarationSet('', 'font', text.toWellFormed(), false) ?? '';
  const part = (name: string): string => native.declarationGet(block, `font-${name}`);
  const [, number, unit] = /^([\d.]+)(\D+)$/.exec(part('size')) ?? [];
  const size = +number * PIXELS[unit];
  if (Number.isNaN(size)) return undefined;
  const weight = Number(part('weight')) || (part('weight').startsWith('bold') ? 700 : 400);
  const json = JSON.stringify({ families: part('family'), size, weight, italic: part('style') !== 'normal' });
  return { text: native.declarationGet(block, 'font'), size, json };
}

/** Undefined for what is no font. */
export function toFont(text: string): Font | undefined {
  if (!fonts.has(text)) fonts.set(text, parseFont(text));
  return fonts.get(text);
}
