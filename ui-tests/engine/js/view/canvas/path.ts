/** Building paths: https://html.spec.whatwg.org/multipage/canvas.html#building-paths */

import { fail } from '../../idl/convert';
import { defineInterface, include } from '../../idl/interface';
import { native } from '../../native';
import { apply, areFinite, fromInit, IDENTITY, inverse, type Matrix } from './natives';

export const TRACE = Symbol('trace');
/** The transform that points get as they are added. */
export const MATRIX = Symbol('matrix');

const TURN = 2 * Math.PI;

type Point = [number, number];
type Radius = number | { x?: number; y?: number };

/** A path's data, where its last part starts, and where it ends. */
export interface Trace {
  data: string;
  start?: Point;
  end?: Point;
}

function add(path: CanvasPath, command: 'M' | 'L' | 'Q' | 'C', ...numbers: number[]): void {
  if (!areFinite(...numbers)) return;
  const trace = path[TRACE];
  if (!trace.end && command !== 'M') add(path, 'M', numbers[0], numbers[1]);
  trace.data += command;
  for (let index = 0; index < numbers.length; index += 2) {
    trace.end = apply(path[MATRIX], numbers[index], numbers[index + 1]);
    trace.data += `${trace.end[0]} ${trace.end[1]} `;
  }
  if (command === 'M') trace.start = trace.end;
}

function close(trace: Trace): void {
  if (trace.end) trace.data += 'Z';
  trace.end = trace.start;
}

function sweepOf(from: number, to: number, backwards: boolean): number {
  const ahead = backwards ? from - to : to - from;
  const size = ahead >= TURN ? TURN : ahead >= 0 ? ahead : TURN + (ahead % TURN);
  return backwards ? -size : size;
}

/** An arc of the unit circle, as `placing` puts it, in Bézier curves of at most a quarter turn. */
function addArc(path: CanvasPath, placing: Matrix, from: number, sweep: number): void {
  const pieces = Math.ceil(Math.abs(sweep) / (TURN / 4));
  const reach = (4 / 3) * Math.tan(sweep / pieces / 4);
  const at = (angle: number, along: number): Point =>
    apply(placing, Math.cos(angle) - along * Math.sin(angle), Math.sin(angle) + along * Math.cos(angle));
  add(path, 'L', ...at(from, 0));
  for (let piece = 0; piece < pieces; piece++) {
    const [start, end] = [piece, piece + 1].map((share) => from + (sweep * share) / pieces);
    add(path, 'C', ...at(start, reach), ...at(end, -reach), ...at(end, 0));
  }
}

function checkRadii(...radii: number[]): void {
  if (radii.some((radius) => radius < 0)) fail('IndexSizeError', 'a radius is negative');
}

/** Clockwise from the top left, made small enough to fit. */
function cornersOf(radii: Radius | Radius[], width: number, height: number): Point[] {
  const given = [radii].flat().map((it): Point => (typeof it === 'object' ? [it.x ?? 0, it.y ?? 0] : [+it, +it]));
  if (given.length < 1 || given.length > 4 || given.flat().some((radius) => radius < 0)) {
    throw new RangeError('roundRect takes one to four radii, none of them negative');
  }
  const [first, second = first, third = first, fourth = second] = given;
  const across = Math.max(first[0] + second[0], third[0] + fourth[0]);
  const down = Math.max(first[1] + fourth[1], second[1] + third[1]);
  const scale = Math.min(1, across ? Math.abs(width) / across : 1, down ? Math.abs(height) / down : 1);
  return [first, second, third, fourth].map(([x, y]) => [x * scale, y * scale]);
}

export abstract class CanvasPath {
  declare [TRACE]: Trace;
  declare [MATRIX]: Matrix;

  closePath(): void {
    close(this[TRACE]);
  }
  moveTo(x: number, y: number): void {
    add(this, 'M', x, y);
  }
  lineTo(x: number, y: number): void {
    add(this, 'L', x, y);
  }
  quadraticCurveTo(byX: number, byY: number, x: number, y: number): void {
    add(this, 'Q', byX, byY, x, y);
  }
  bezierCurveTo(firstX: number, firstY: number, secondX: number, secondY: number, x: number, y: number): void {
    add(this, 'C', firstX, firstY, secondX, secondY, x, y);
  }
  arc(x: number, y: number, radius: number, from: number, to: number, backwards = false): void {
    if (!areFinite(x, y, radius, from, to)) return;
    checkRadii(radius);
    addArc(this, [+radius, 0, 0, +radius, +x, +y], +from, sweepOf(from, to, backwards));
  }
  ellipse(x: number, y: number, rx: number, ry: number, tilt: number, from: number, to: number, back = false): void {
    if (!areFinite(x, y, rx, ry, tilt, from, to)) return;
    checkRadii(rx, ry);
    const [cos, sin] = [Math.cos(tilt), Math.sin(tilt)];
    addArc(this, [rx * cos, rx * sin, -ry * sin, ry * cos, +x, +y], +from, sweepOf(from, to, back));
  }
  arcTo(cornerX: number, cornerY: number, x: number, y: number, radius: number): void {
    const [{ end }, back] = [this[TRACE], inverse(this[MATRIX])];
    if (!areFinite(cornerX, cornerY, x, y, radius) || !back) return;
    checkRadii(radius);
    const [fromX, fromY] = end ? apply(back, ...end) : [cornerX, cornerY];
    const turning = (cornerX - fromX) * (y - cornerY) - (cornerY - fromY) * (x - cornerX);
    if (Math.abs(turning) < 1e-9) return add(this, 'L', cornerX, cornerY);
    const [before, after] = [Math.atan2(cornerY - fromY, cornerX - fromX), Math.atan2(y - cornerY, x - cornerX)];
    const sweep = sweepOf(before, after, turning < 0);
    const [lead, from] = [radius * Math.abs(Math.tan(sweep / 2)), before - (Math.sign(turning) * TURN) / 4];
    const centreX = cornerX - lead * Math.cos(before) - radius * Math.cos(from);
    const centreY = cornerY - lead * Math.sin(before) - radius * Math.sin(from);
    addArc(this, [+radius, 0, 0, +radius, centreX, centreY], from, sweep);
  }
  rect(x: number, y: number, width: number, height: number): void {
    if (!areFinite(x, y, width, height)) return;
    add(this, 'M', x, y);
    add(this, 'L', +x + +width, y, +x + +width, +y + +height, x, +y + +height);
    close(this[TRACE]);
  }
  roundRect(x: number, y: number, width: number, height: number, radii: Radius | Radius[] = 0): void {
    if (!areFinite(x, y, width, height)) return;
    const [signX, signY] = [width < 0 ? -1 : 1, height < 0 ? -1 : 1];
    this[TRACE].end = undefined;
    cornersOf(radii, width, height).forEach(([radiusX, radiusY], corner) => {
      const [rx, ry] = [signX * radiusX, signY * radiusY];
      const [left, top] = [corner === 0 || corner === 3 ? rx : width - rx, corner < 2 ? ry : height - ry];
      addArc(this, [rx, 0, 0, ry, +x + left, +y + top], ((corner + 2) * TURN) / 4, TURN / 4);
    });
    close(this[TRACE]);
    add(this, 'M', x, y);
  }
}

function append(trace: Trace, data: string): void {
  const lastPoint = (text: string): Point | undefined =>
    text
      .match(/-?[\d.]+(?:e-?\d+)?/g)
      ?.slice(-2)
      .map(Number) as Point | undefined;
  const part = data.slice(data.lastIndexOf('M'));
  trace.data += data;
  trace.start = lastPoint(part.split(/[LQCZ]/, 1)[0]) ?? trace.start;
  trace.end = part.endsWith('Z') ? trace.start : (lastPoint(part) ?? trace.end);
}

export interface Path2D extends CanvasPath {}

export class Path2D {
  constructor(path?: Path2D | string) {
    this[MATRIX] = IDENTITY;
    this[TRACE] = path instanceof Path2D ? { ...path[TRACE] } : { data: '' };
    if (typeof path === 'string') append(this[TRACE], native.transformPath(path.toWellFormed(), IDENTITY));
  }
  addPath(path: Path2D, transform?: Record<string, number>): void {
    append(this[TRACE], native.transformPath(path[TRACE].data, fromInit(transform)));
  }
}
defineInterface(Path2D);
include(CanvasPath, Path2D);
