/** https://drafts.fxtf.org/geometry/#DOMRect */

import { toDictionary, toUnsignedLong } from '../idl/convert';
import { defineIterable } from '../idl/indexed';
import { allocate, defineAttribute, defineInterface, illegalConstructor } from '../idl/interface';

const BOX = Symbol('box');
const RECTS = Symbol('rects');

export class DOMRectReadOnly {
  declare [BOX]: number[];
  declare x: number;
  declare y: number;
  declare width: number;
  declare height: number;

  constructor(x = 0, y = 0, width = 0, height = 0) {
    Object.defineProperty(this, BOX, { value: [+x, +y, +width, +height] });
  }
  static fromRect(other: Partial<DOMRectReadOnly> = {}): DOMRectReadOnly {
    const { x, y, width, height } = toDictionary(other);
    return new this(x, y, width, height);
  }
  get top(): number {
    return Math.min(this[BOX][1], this[BOX][1] + this[BOX][3]);
  }
  get right(): number {
    return Math.max(this[BOX][0], this[BOX][0] + this[BOX][2]);
  }
  get bottom(): number {
    return Math.max(this[BOX][1], this[BOX][1] + this[BOX][3]);
  }
  get left(): number {
    return Math.min(this[BOX][0], this[BOX][0] + this[BOX][2]);
  }
  toJSON(): object {
    const { x, y, width, height, top, right, bottom, left } = this;
    return { x, y, width, height, top, right, bottom, left };
  }
}

export class DOMRect extends DOMRectReadOnly {}

['x', 'y', 'width', 'height'].forEach((name, index) => {
  function get(this: DOMRectReadOnly): number {
    return this[BOX][index];
  }
  defineAttribute(DOMRectReadOnly, name, get);
  defineAttribute(DOMRect, name, get, function (value: number) {
    this[BOX][index] = +value;
  });
});

export class DOMRectList {
  declare [RECTS]: DOMRect[];

  constructor() {
    illegalConstructor();
  }
  get length(): number {
    return this[RECTS].length;
  }
  item(index: number): DOMRect | null {
    return this[RECTS][toUnsignedLong(index)] ?? null;
  }
}
for (const type of [DOMRectReadOnly, DOMRect, DOMRectList]) defineInterface(type);
defineIterable(DOMRectList);

export function createRectList(rects: DOMRect[]): DOMRectList {
  return Object.assign(allocate(DOMRectList), rects, { [RECTS]: rects });
}

export function rectFromEdges(left: number, top: number, right: number, bottom: number): DOMRect {
  return new DOMRect(left, top, right - left, bottom - top);
}

/** The box around those that have a size, or else the first. */
export function unionOf(rects: DOMRect[]): DOMRect {
  if (rects.length <= 1) return rects[0] ?? new DOMRect();
  const [first = rects[0], ...rest] = rects.filter(({ width, height }) => width !== 0 || height !== 0);
  const { min, max } = Math;
  const union = (a: DOMRect, b: DOMRect): DOMRect =>
    rectFromEdges(min(a.left, b.left), min(a.top, b.top), max(a.right, b.right), max(a.bottom, b.bottom));
  return rest.reduce(union, first);
}

export { DOMRect as SVGRect };
