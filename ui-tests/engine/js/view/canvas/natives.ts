/** The functions of `src/page/canvas.rs`, and the transforms that they take. A path is SVG's path data. */

/** a to f. */
export type Matrix = readonly number[];

declare module '../../native' {
  interface Natives {
    /** Red, green and blue from 0 to 255, and alpha from 0 to 1. Empty for what is no colour. */
    canvasColor(text: string): number[];
    /** The result has only absolute commands. */
    transformPath(path: string, matrix: Matrix): string;
    winding(path: string, x: number, y: number): number;
    /** Starts at the origin, on its baseline. `font` is JSON. */
    textOutline(text: string, font: string): string;
    /** The advance, the font's ascent and descent, and then the left, top, right and bottom of the ink. */
    textMeasures(text: string, font: string): number[];
  }
}

export const IDENTITY: Matrix = [1, 0, 0, 1, 0, 0];

/** A canvas ignores a call that is given anything but finite numbers. */
export const areFinite = (...values: number[]): boolean => values.every((value) => Number.isFinite(+value));

export function product([a, b, c, d, e, f]: Matrix, [g, h, i, j, k, l]: Matrix): Matrix {
  return [a * g + c * h, b * g + d * h, a * i + c * j, b * i + d * j, a * k + c * l + e, b * k + d * l + f];
}

/** Undefined for a transform that flattens everything. */
export function inverse([a, b, c, d, e, f]: Matrix): Matrix | undefined {
  const area = a * d - b * c;
  return area === 0 ? undefined : [d, -b, -c, a, c * f - d * e, b * e - a * f].map((value) => value / area);
}

export function apply([a, b, c, d, e, f]: Matrix, x: number, y: number): [number, number] {
  return [a * x + c * y + e, b * x + d * y + f];
}

export function fromInit({ a = 1, b = 0, c = 0, d = 1, e = 0, f = 0 }: Record<string, number> = {}): Matrix {
  return [a, b, c, d, e, f];
}
