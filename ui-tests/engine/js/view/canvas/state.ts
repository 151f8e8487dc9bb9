/** A context's drawing state, and painting with it: https://html.spec.whatwg.org/multipage/canvas.html#drawing-model */

import { clipped, type Drawing, newId } from './drawing';
import { areFinite, IDENTITY, type Matrix } from './natives';
import { CanvasGradient, CanvasPattern, gradientElement, SHAPE, toColor } from './styles';

type Style = string | CanvasGradient | CanvasPattern;

/** The context's attributes, as they start. */
export const DEFAULTS = {
  fillStyle: '#000000' as Style,
  strokeStyle: '#000000' as Style,
  globalAlpha: 1,
  globalCompositeOperation: 'source-over',
  lineWidth: 1,
  lineCap: 'butt',
  lineJoin: 'miter',
  miterLimit: 10,
  lineDashOffset: 0,
  textAlign: 'start',
  textBaseline: 'alphabetic',
  direction: 'ltr',
  letterSpacing: '0px',
  shadowColor: 'rgba(0, 0, 0, 0)',
  shadowBlur: 0,
  shadowOffsetX: 0,
  shadowOffsetY: 0,
  filter: 'none',
  imageSmoothingEnabled: true,
  imageSmoothingQuality: 'low',
};

type Attributes = typeof DEFAULTS;

export interface State extends Attributes {
  font: string;
  matrix: Matrix;
  dashes: number[];
  /** Their paths are in the canvas's pixels. */
  clips: { path: string; rule: string }[];
}

export const newState = (): State => ({
  ...DEFAULTS,
  font: '10px sans-serif',
  matrix: IDENTITY,
  dashes: [],
  clips: [],
});

/** Gives undefined for a value that the attribute ignores. */
type Check = (value: never) => unknown;

const style = (value: unknown): Style | undefined =>
  value instanceof CanvasGradient || value instanceof CanvasPattern ? value : toColor(value);
const number =
  (isAllowed: (value: number) => boolean): Check =>
  (value: number) =>
    areFinite(value) && isAllowed(+value) ? +value : undefined;
const oneOf =
  (words: string): Check =>
  (value: string) =>
    words.split(' ').find((word) => word === `${value}`);

export const CHECKS: Record<keyof Attributes, Check> = {
  fillStyle: style,
  strokeStyle: style,
  globalAlpha: number((value) => value >= 0 && value <= 1),
  globalCompositeOperation: String,
  lineWidth: number((value) => value > 0),
  lineCap: oneOf('butt round square'),
  lineJoin: oneOf('miter round bevel'),
  miterLimit: number((value) => value > 0),
  lineDashOffset: number(() => true),
  textAlign: oneOf('start end left right center'),
  textBaseline: oneOf('top hanging middle alphabetic ideographic bottom'),
  direction: oneOf('ltr rtl inherit'),
  letterSpacing: String,
  shadowColor: toColor,
  shadowBlur: number((value) => value >= 0),
  shadowOffsetX: number(() => true),
  shadowOffsetY: number(() => true),
  filter: String,
  imageSmoothingEnabled: Boolean,
  imageSmoothingQuality: oneOf('low medium high'),
};

/** Adds SVG elements that are in the state's coordinates. */
export function paint(drawing: Drawing, state: State, elements: string): void {
  const { matrix, globalAlpha, globalCompositeOperation: operation } = state;
  let markup = elements;
  if (matrix !== IDENTITY) markup = `<g transform="matrix(${matrix.join(' ')})">${markup}</g>`;
  if (globalAlpha < 1) markup = `<g opacity="${globalAlpha}">${markup}</g>`;
  for (const { path, rule } of state.clips) markup = clipped(markup, path, rule);

  const hasShadow =
    !state.shadowColor.endsWith(' 0)') && (state.shadowBlur || state.shadowOffsetX || state.shadowOffsetY);
  if (hasShadow) drawing.leaveOut('shadows');
  if (state.filter !== 'none') drawing.leaveOut('filters');
  if (operation === 'destination-over') return drawing.set(markup + drawing.markup);
  if (operation !== 'source-over') drawing.leaveOut('compositing');
  drawing.set(drawing.markup + markup);
}

/** The value for `fill` or `stroke`, and the element that it may refer to. */
function brush(drawing: Drawing, style: Style): { value: string; definition: string } {
  if (typeof style === 'string') return { value: style, definition: '' };
  if (style instanceof CanvasGradient && style[SHAPE]) {
    const id = newId();
    return { value: `url(#${id})`, definition: gradientElement(style, id) };
  }
  drawing.leaveOut('patterns and conic gradients');
  return { value: 'none', definition: '' };
}

export function fill(drawing: Drawing, state: State, path: string, rule = 'nonzero'): void {
  const { value, definition } = brush(drawing, state.fillStyle);
  if (path) paint(drawing, state, `${definition}<path d="${path}" fill="${value}" fill-rule="${rule}"/>`);
}

export function stroke(drawing: Drawing, state: State, path: string): void {
  const { value, definition } = brush(drawing, state.strokeStyle);
  const { lineWidth, lineCap, lineJoin, miterLimit, dashes, lineDashOffset } = state;
  const pen = `stroke-width="${lineWidth}" stroke-linecap="${lineCap}" stroke-linejoin="${lineJoin}" stroke-miterlimit="${miterLimit}"`;
  const dashing = dashes.length > 0 ? `stroke-dasharray="${dashes}" stroke-dashoffset="${lineDashOffset}"` : '';
  if (path) paint(drawing, state, `${definition}<path d="${path}" fill="none" stroke="${value}" ${pen} ${dashing}/>`);
}
