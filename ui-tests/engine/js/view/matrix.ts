/** `DOMPoint` and `DOMMatrix`: https://drafts.fxtf.org/geometry/ */

import { fail, toDictionary, toSequence } from '../idl/convert';
import { defineAttribute, defineInterface } from '../idl/interface';
import { native } from '../native';

const VALUES = Symbol('values');
const IS_FLAT = Symbol('is 2D');
const IDENTITY = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];
/** Where a to f are among the sixteen values, which go column by column. */
const FLAT = { a: 0, b: 1, c: 4, d: 5, e: 12, f: 13 };
const FLAT_INDEXES = Object.values(FLAT);
const CELLS = IDENTITY.map((_, index) => `m${(index >> 2) + 1}${(index & 3) + 1}`);
const AXES = ['x', 'y', 'z', 'w'] as const;

type PointInit = Partial<Record<(typeof AXES)[number], number>>;
type MatrixInit = Record<string, number | undefined> | DOMMatrixReadOnly;

export class DOMPointReadOnly {
  [VALUES]: number[];

  constructor(x = 0, y = 0, z = 0, w = 1) {
    this[VALUES] = [+x, +y, +z, +w];
  }
  static fromPoint(other: PointInit = {}): DOMPointReadOnly {
    return new this(...AXES.map((axis) => toDictionary(other)[axis]));
  }
  matrixTransform(matrix: MatrixInit = {}): DOMPoint {
    return new DOMPoint(...apply(valuesOf(matrix), this[VALUES]));
  }
  toJSON(): object {
    return Object.fromEntries(AXES.map((axis, index) => [axis, this[VALUES][index]]));
  }
}

export class DOMPoint extends DOMPointReadOnly {}

function apply(matrix: number[], vector: number[]): number[] {
  return AXES.map((_, row) => vector.reduce((sum, value, column) => sum + value * matrix[4 * column + row], 0));
}

function product(left: number[], right: number[]): number[] {
  return AXES.flatMap((_, column) => apply(left, right.slice(4 * column, 4 * column + 4)));
}

/** By Gauss-Jordan elimination. All NaN where there is no inverse. */
function inverted(values: number[]): number[] {
  const rows = AXES.map((_, row) => [...values.slice(4 * row, 4 * row + 4), ...IDENTITY.slice(4 * row, 4 * row + 4)]);
  for (let at = 0; at < 4; at++) {
    const best = rows.slice(at).reduce((a, b) => (Math.abs(b[at]) > Math.abs(a[at]) ? b : a));
    if (best[at] === 0) return values.map(() => NaN);
    rows[rows.indexOf(best)] = rows[at];
    const pivot = best.map((value) => value / best[at]);
    rows.forEach(
      (row, index) => (rows[index] = index === at ? pivot : row.map((value, i) => value - row[at] * pivot[i])),
    );
  }
  return rows.flatMap((row) => row.slice(4).map((value) => value + 0));
}

function valuesOf(given: MatrixInit): number[] {
  const init = toDictionary(given) as Record<string, number | undefined>;
  const values = CELLS.map((name, index) => +(init[name] ?? IDENTITY[index]));
  for (const [name, index] of Object.entries(FLAT))
    values[index] = +(init[CELLS[index]] ?? init[name] ?? values[index]);
  return values;
}

const looksFlat = (values: number[]): boolean =>
  values.every((value, at) => FLAT_INDEXES.includes(at) || value === IDENTITY[at]);
const withCells = (cells: Record<number, number>): number[] => Object.assign([...IDENTITY], cells);
const radians = (degrees: number): number => (degrees * Math.PI) / 180;

function rotation(degrees: number, first: number, second: number): number[] {
  const [sin, cos] = [Math.sin(radians(degrees)), Math.cos(radians(degrees))];
  return withCells({ [5 * first]: cos, [4 * first + second]: sin, [4 * second + first]: -sin, [5 * second]: cos });
}

/** The transforms that a matrix can be multiplied by. Each is a method, and with `Self` one that works in place. */
const TRANSFORMS: Record<string, (...args: never[]) => number[]> = {
  translate: (x = 0, y = 0, z = 0) => withCells({ 12: +x, 13: +y, 14: +z }),
  scale(x = 1, y = x, z = 1, originX = 0, originY = 0, originZ = 0): number[] {
    return withCells({ 0: +x, 5: +y, 10: +z, 12: originX * (1 - x), 13: originY * (1 - y), 14: originZ * (1 - z) });
  },
  rotate(x = 0, y?: number, z?: number): number[] {
    if (y === undefined && z === undefined) return rotation(x, 0, 1);
    return product(product(rotation(z ?? 0, 0, 1), rotation(y ?? 0, 2, 0)), rotation(x, 1, 2));
  },
  scaleNonUniform: (x = 1, y = 1) => withCells({ 0: +x, 5: +y }),
  skewX: (degrees = 0) => withCells({ 4: Math.tan(radians(degrees)) }),
  skewY: (degrees = 0) => withCells({ 1: Math.tan(radians(degrees)) }),
  multiply: (other: MatrixInit = {}) => valuesOf(other),
};

export class DOMMatrixReadOnly {
  [VALUES] = [...IDENTITY];
  [IS_FLAT] = true;

  constructor(init: string | Iterable<number> = '') {
    if (typeof init === 'string') {
      const parsed =
        native.parseTransform(init.toWellFormed() || 'none') ?? fail('SyntaxError', `"${init}" is not a transform`);
      this[VALUES] = parsed.slice(0, 16);
      this[IS_FLAT] = parsed[16] === 1;
      return;
    }
    const given = toSequence(init, Number);
    if (given.length === 6) FLAT_INDEXES.forEach((cell, index) => (this[VALUES][cell] = given[index]));
    else if (given.length === 16) Object.assign(this, { [VALUES]: given, [IS_FLAT]: false });
    else throw new TypeError('a matrix has 6 or 16 values');
  }
  static fromMatrix(other: MatrixInit = {}): DOMMatrixReadOnly {
    const values = valuesOf(other);
    return assign(new this(), values, looksFlat(values));
  }
  get is2D(): boolean {
    return this[IS_FLAT];
  }
  get isIdentity(): boolean {
    return this[VALUES].every((value, index) => value === IDENTITY[index]);
  }
  inverse(): DOMMatrix {
    return assign(new DOMMatrix(), inverted(this[VALUES]), this[IS_FLAT]);
  }
  transformPoint(point: PointInit = {}): DOMPoint {
    return DOMPoint.fromPoint(point).matrixTransform(this);
  }
  flipX(): DOMMatrix {
    return assign(new DOMMatrix(), product(this[VALUES], withCells({ 0: -1 })), this[IS_FLAT]);
  }
  flipY(): DOMMatrix {
    return assign(new DOMMatrix(), product(this[VALUES], withCells({ 5: -1 })), this[IS_FLAT]);
  }
  toJSON(): object {
    return Object.fromEntries(
      [...Object.keys(FLAT), ...CELLS, 'is2D', 'isIdentity'].map((name) => [name, Reflect.get(this, name)]),
    );
  }
  toFloat32Array(): Float32Array {
    return Float32Array.from(this[VALUES]);
  }
  toFloat64Array(): Float64Array {
    return Float64Array.from(this[VALUES]);
  }
  toString(): string {
    return this[IS_FLAT]
      ? `matrix(${FLAT_INDEXES.map((at) => this[VALUES][at]).join(', ')})`
      : `matrix3d(${this[VALUES].join(', ')})`;
  }
}

export class DOMMatrix extends DOMMatrixReadOnly {
  invertSelf(): this {
    return assign(this, inverted(this[VALUES]), this[IS_FLAT]);
  }
  preMultiplySelf(other: MatrixInit = {}): this {
    return assign(this, product(valuesOf(other), this[VALUES]), this[IS_FLAT]);
  }
}

function assign<T extends DOMMatrixReadOnly>(matrix: T, values: number[], wasFlat: boolean): T {
  return Object.assign(matrix, { [VALUES]: values, [IS_FLAT]: wasFlat && looksFlat(values) });
}

for (const [name, transform] of Object.entries(TRANSFORMS)) {
  const into = (target: DOMMatrix, source: DOMMatrixReadOnly, args: never[]): DOMMatrix =>
    assign(target, product(source[VALUES], transform(...args)), source[IS_FLAT]);
  Reflect.set(DOMMatrixReadOnly.prototype, name, function (this: DOMMatrixReadOnly, ...args: never[]) {
    return into(new DOMMatrix(), this, args);
  });
  Reflect.set(DOMMatrix.prototype, `${name}Self`, function (this: DOMMatrix, ...args: never[]) {
    return into(this, this, args);
  });
}

type Holder = { [VALUES]: number[]; [IS_FLAT]?: boolean };

function defineValues(readOnly: new () => Holder, writable: new () => Holder, names: [string, number][]): void {
  for (const [name, index] of names) {
    const get = function (this: Holder): number {
      return this[VALUES][index];
    };
    defineAttribute<Holder>(readOnly, name, get);
    defineAttribute<Holder>(writable, name, get, function (value: number) {
      this[VALUES][index] = +value;
      this[IS_FLAT] &&= looksFlat(this[VALUES]);
    });
  }
  defineInterface(readOnly);
  defineInterface(writable);
}
defineValues(
  DOMPointReadOnly,
  DOMPoint,
  AXES.map((axis, index) => [axis, index]),
);
defineValues(DOMMatrixReadOnly, DOMMatrix, [
  ...Object.entries(FLAT),
  ...CELLS.map((name, index): [string, number] => [name, index]),
]);

export { DOMMatrix as SVGMatrix, DOMMatrix as WebKitCSSMatrix, DOMPoint as SVGPoint };
