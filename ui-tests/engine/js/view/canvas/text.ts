/** Text as outlines: https://html.spec.whatwg.org/multipage/canvas.html#text-preparation-algorithm */

import { native } from '../../native';
import { areFinite } from './natives';
import type { State } from './state';
import { toFont } from './styles';

const oneLine = (text: unknown): string => `${text}`.replace(/[\t\n\f\r]/g, ' ').toWellFormed();

/** How far the text's start is to the left of the given point, as a share of its width. */
function shareBefore({ textAlign, direction }: State): number {
  const [start, end] = direction === 'rtl' ? [1, 0] : [0, 1];
  return { left: 0, center: 0.5, right: 1, start, end }[textAlign]!;
}

/** How far the alphabetic baseline is below the given point. `top` and `bottom` are those of the em square. */
function dropOf({ textBaseline }: State, size: number, ascent: number, descent: number): number {
  const top = (size * ascent) / (ascent + descent) || 0;
  const drops = { top, hanging: 0.8 * ascent, middle: top - size / 2, bottom: top - size, ideographic: -descent };
  return drops[textBaseline as keyof typeof drops] ?? 0;
}

export function measure(state: State, given: unknown): Record<string, number> {
  const [text, { json, size }] = [oneLine(given), toFont(state.font)!];
  const [advance, ascent, descent, left, top, right, bottom] = native.textMeasures(text || ' ', json);
  const width = text ? advance : 0;
  const [before, drop] = [shareBefore(state) * width, dropOf(state, size, ascent, descent)];
  return {
    width,
    actualBoundingBoxLeft: before - left,
    actualBoundingBoxRight: right - before,
    actualBoundingBoxAscent: -top - drop,
    actualBoundingBoxDescent: bottom + drop,
    fontBoundingBoxAscent: ascent - drop,
    fontBoundingBoxDescent: descent + drop,
    alphabeticBaseline: 0 - drop,
  };
}

export function outline(state: State, text: unknown, x: number, y: number, maxWidth = Infinity): string {
  if (!areFinite(x, y) || !(maxWidth > 0)) return '';
  const { width, alphabeticBaseline } = measure(state, text);
  const squeeze = Math.min(1, maxWidth / width);
  const placing = [squeeze, 0, 0, 1, x - shareBefore(state) * width * squeeze, y - alphabeticBaseline];
  return native.transformPath(native.textOutline(oneLine(text), toFont(state.font)!.json), placing);
}
