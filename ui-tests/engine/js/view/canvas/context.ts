/**
 * `CanvasRenderingContext2D`: https://html.spec.whatwg.org/multipage/canvas.html#2dcontext
 * It records shapes and has no pixels, which are made only for a picture of the page.
 */

import type { Element } from '../../dom/element';
import { ON_ATTRIBUTE } from '../../dom/slots';
import { toDouble, toEnum } from '../../idl/convert';
import { defineAttribute, defineInterface, include, INTERNAL, requireInternal } from '../../idl/interface';
import { native } from '../../native';
import { warnMissing } from '../../web/missing';
import { DOMMatrix } from '../matrix';
import { type Canvas, clipped, Drawing, showDrawings } from './drawing';
import { drawImage, type Source } from './images';
import { apply, areFinite, fromInit, IDENTITY, inverse, type Matrix, product } from './natives';
import { CanvasPath, MATRIX, Path2D, TRACE } from './path';
import { CHECKS, fill, newState, type State, stroke } from './state';
import { CanvasGradient, CanvasPattern, toFont } from './styles';
import { measure, outline } from './text';

const DRAWING = Symbol('drawing');
const STATE = Symbol('state');
const SAVED = Symbol('saved states');

type Area = [x: number, y: number, width: number, height: number];
type Context = CanvasRenderingContext2D;

const toRule = (rule: unknown): string => toEnum(rule ?? 'nonzero', ['nonzero', 'evenodd']);

function rectangle(area: Area): Path2D {
  const path = new Path2D();
  path.rect(...area);
  return path;
}

/** The given path, or else the context's own, in the coordinates of its transform. */
function inUserSpace(context: Context, path: unknown): string {
  if (path instanceof Path2D) return path[TRACE].data;
  const back = inverse(context[MATRIX]);
  return context[MATRIX] === IDENTITY
    ? context[TRACE].data
    : back
      ? native.transformPath(context[TRACE].data, back)
      : '';
}

/** The same in the canvas's pixels. */
function inPixels(context: Context, path: unknown): string {
  return path instanceof Path2D ? native.transformPath(path[TRACE].data, context[MATRIX]) : context[TRACE].data;
}

/** Whether an area is all of the canvas, so that what was drawn before can be forgotten. */
function coversAll(context: Context, [x, y, across, down]: Area): boolean {
  const [{ width, height }, back] = [context.canvas, inverse(context[MATRIX])];
  if (!back || context[STATE].clips.length > 0) return false;
  // The size of a canvas is rounded after it is scaled to the screen.
  const corners = [0.5, width - 0.5].flatMap((left) => [0.5, height - 0.5].map((top) => apply(back, left, top)));
  return corners.every(([left, top]) => (left - x) * (left - x - across) <= 0 && (top - y) * (top - y - down) <= 0);
}

function reset(context: Context): void {
  [context[STATE], context[SAVED], context[TRACE]] = [newState(), [], { data: '' }];
  context[DRAWING].clear();
}

function multiply(context: Context, matrix: Matrix): void {
  if (areFinite(...matrix)) context[STATE].matrix = product(context[MATRIX], matrix);
}

function blankPixels(width: number, height: number): object {
  [width, height] = [width, height].map((side) => Math.abs(side | 0));
  return { width, height, data: new Uint8ClampedArray(4 * width * height), colorSpace: 'srgb' };
}

export interface CanvasRenderingContext2D extends CanvasPath {}

export class CanvasRenderingContext2D {
  declare [DRAWING]: Drawing;
  declare [STATE]: State;
  declare [SAVED]: State[];

  constructor(key?: unknown) {
    requireInternal(key);
  }
  get [MATRIX](): Matrix {
    return this[STATE].matrix;
  }
  get canvas(): Canvas {
    return this[DRAWING].canvas;
  }
  get font(): string {
    return toFont(this[STATE].font)!.text;
  }
  set font(text: string) {
    if (toFont(`${text}`)) this[STATE].font = `${text}`;
  }
  getContextAttributes(): object {
    return { alpha: true, colorSpace: 'srgb', desynchronized: false, willReadFrequently: false };
  }
  isContextLost(): boolean {
    return false;
  }

  save(): void {
    this[SAVED].push({ ...this[STATE] });
  }
  restore(): void {
    this[STATE] = this[SAVED].pop() ?? this[STATE];
  }
  reset(): void {
    reset(this);
  }

  scale(x: number, y: number): void {
    multiply(this, [x, 0, 0, y, 0, 0]);
  }
  rotate(angle: number): void {
    multiply(this, [Math.cos(angle), Math.sin(angle), -Math.sin(angle), Math.cos(angle), 0, 0]);
  }
  translate(x: number, y: number): void {
    multiply(this, [1, 0, 0, 1, x, y]);
  }
  transform(a: number, b: number, c: number, d: number, e: number, f: number): void {
    multiply(this, [a, b, c, d, e, f]);
  }
  setTransform(...given: number[] | [Record<string, number>]): void {
    const matrix = given.length > 1 ? given.slice(0, 6).map(Number) : fromInit(given[0] as Record<string, number>);
    if (matrix.length === 6 && areFinite(...matrix)) this[STATE].matrix = matrix;
  }
  resetTransform(): void {
    this[STATE].matrix = IDENTITY;
  }
  getTransform(): DOMMatrix {
    return new DOMMatrix([...this[MATRIX]]);
  }

  setLineDash(lengths: Iterable<number>): void {
    const dashes = Array.from(lengths, Number);
    if (!areFinite(...dashes) || dashes.some((length) => length < 0)) return;
    this[STATE].dashes = dashes.length % 2 === 0 ? dashes : [...dashes, ...dashes];
  }
  getLineDash(): number[] {
    return [...this[STATE].dashes];
  }
  createLinearGradient(...ends: number[]): CanvasGradient {
    const [x1, y1, x2, y2] = ends.map(toDouble);
    const attributes = `x1="${x1}" y1="${y1}" x2="${x2}" y2="${y2}"`;
    return new CanvasGradient(INTERNAL, { name: 'linearGradient', attributes });
  }
  createRadialGradient(...circles: number[]): CanvasGradient {
    const [fx, fy, fr, cx, cy, r] = circles.map(toDouble);
    const attributes = `fx="${fx}" fy="${fy}" fr="${fr}" cx="${cx}" cy="${cy}" r="${r}"`;
    return new CanvasGradient(INTERNAL, { name: 'radialGradient', attributes });
  }
  createConicGradient(): CanvasGradient {
    return new CanvasGradient(INTERNAL);
  }
  createPattern(): CanvasPattern {
    return new CanvasPattern(INTERNAL);
  }

  clearRect(...area: Area): void {
    const drawing = this[DRAWING];
    if (coversAll(this, area)) return drawing.clear();
    if (drawing.markup === '') return;
    if (this[STATE].clips.length > 0) drawing.leaveOut('the clip of clearRect');
    const whole = rectangle([0, 0, this.canvas.width, this.canvas.height])[TRACE].data;
    drawing.set(clipped(drawing.markup, whole + inPixels(this, rectangle(area)), 'evenodd'));
  }
  fillRect(...area: Area): void {
    const { fillStyle, globalAlpha, globalCompositeOperation } = this[STATE];
    const isOpaque = `${fillStyle}`.startsWith('#') && globalAlpha === 1 && globalCompositeOperation === 'source-over';
    if (isOpaque && coversAll(this, area)) this[DRAWING].clear();
    fill(this[DRAWING], this[STATE], rectangle(area)[TRACE].data);
  }
  strokeRect(...area: Area): void {
    stroke(this[DRAWING], this[STATE], rectangle(area)[TRACE].data);
  }

  beginPath(): void {
    this[TRACE] = { data: '' };
  }
  fill(path?: Path2D | string, rule?: string): void {
    fill(this[DRAWING], this[STATE], inUserSpace(this, path), toRule(path instanceof Path2D ? rule : path));
  }
  stroke(path?: Path2D): void {
    stroke(this[DRAWING], this[STATE], inUserSpace(this, path));
  }
  clip(path?: Path2D | string, rule?: string): void {
    const clip = { path: inPixels(this, path), rule: toRule(path instanceof Path2D ? rule : path) };
    this[STATE].clips = [...this[STATE].clips, clip];
  }
  isPointInPath(...given: unknown[]): boolean {
    const [x, y, rule] = given[0] instanceof Path2D ? given.slice(1) : given;
    const winding = native.winding(inPixels(this, given[0]), Number(x), Number(y));
    return toRule(rule) === 'evenodd' ? winding % 2 !== 0 : winding !== 0;
  }
  drawFocusIfNeeded(): void {}

  fillText(text: string, x: number, y: number, maxWidth?: number): void {
    if (parseFloat(this[STATE].letterSpacing)) this[DRAWING].leaveOut('letter spacing');
    fill(this[DRAWING], this[STATE], outline(this[STATE], text, x, y, maxWidth));
  }
  strokeText(text: string, x: number, y: number, maxWidth?: number): void {
    stroke(this[DRAWING], this[STATE], outline(this[STATE], text, x, y, maxWidth));
  }
  measureText(text: string): object {
    return measure(this[STATE], text);
  }

  drawImage(source: Source, ...numbers: number[]): void {
    drawImage(this[DRAWING], this[STATE], source, numbers.map(Number));
  }
  createImageData(width: number | Canvas, height: number): object {
    return typeof width === 'object' ? blankPixels(width.width, width.height) : blankPixels(width, height);
  }
  /** Blank pixels and a warning, since libraries call this to detect features and do not expect it to throw. */
  getImageData(_x: number, _y: number, width: number, height: number): object {
    if (this[DRAWING].markup !== '') warnMissing('reading pixels with getImageData');
    return blankPixels(width, height);
  }
  putImageData(): void {
    this[DRAWING].leaveOut('putImageData');
  }
}
defineInterface(CanvasRenderingContext2D);
include(CanvasPath, CanvasRenderingContext2D);
for (const name of Object.keys(CHECKS) as (keyof typeof CHECKS)[]) {
  defineAttribute(
    CanvasRenderingContext2D,
    name,
    function () {
      return this[STATE][name];
    },
    function (value) {
      Reflect.set(this[STATE], name, CHECKS[name](value) ?? this[STATE][name]);
    },
  );
}

const contexts = new WeakMap<Element, Context>();

export function contextOf(canvas: Element): Context {
  if (contexts.has(canvas)) return contexts.get(canvas)!;
  showDrawings();
  const context = new CanvasRenderingContext2D(INTERNAL);
  context[DRAWING] = new Drawing(canvas as Canvas);
  reset(context);
  canvas[ON_ATTRIBUTE] = (name) => void ((name === 'width' || name === 'height') && reset(context));
  contexts.set(canvas, context);
  return context;
}
