/** How far the host's run of a script agrees with Chromium's. */

import type { Step } from './observer.ts';
import { comparePictures } from './pixels.ts';

const TOLERANCE_PX = 1;

export interface Agreement {
  steps: number;
  boxes: number;
  events: number;
  pictures: number;
  /** One line for each box, picture and step that differs. `timing` is for events that differ only outside `ordered`. */
  differences: Record<'boxes' | 'text' | 'events' | 'timing' | 'pictures', string[]>;
}

function showBox(box: number[] | undefined): string {
  return box?.map((value) => Number(value.toFixed(1))).join(' ') ?? 'not visible';
}

/** An event may end in the pointer's place, as ` @x,y`, which is as exact as the box that was aimed at. */
function isSame(a = '', b = ''): boolean {
  const [[first, here = ''], [second, there = '']] = [a, b].map((item) => item.split(/ @(?=[-\d.]+,[-\d.]+$)/));
  const [from, to] = [here, there].map((place) => place.split(',').map(Number));
  return first === second && from.every((value, axis) => Math.abs(value - to[axis]) <= TOLERANCE_PX);
}

function firstDifference(name: string, chromium: string[], host: string[]): string[] {
  const at = Array.from({ length: Math.max(chromium.length, host.length) }).findIndex(
    (_, index) => !isSame(chromium[index], host[index]),
  );
  const from = (list: string[]): string => list.slice(at, at + 3).join(', ') || 'nothing';
  return at === -1 ? [] : [`${name}: from item ${at}, Chromium has ${from(chromium)}; the host has ${from(host)}`];
}

/**
 * The sequences whose order does not depend on when Chromium happens to draw a frame, one after the other: input with
 * all that it causes, each element's animation events, and what has scrolled or been resized. Hover changes under a
 * still pointer are in none.
 */
function ordered(events: string[]): string[] {
  const isBoundary = (event: string): boolean => /^(pointer|mouse)(over|out|enter|leave) /.test(event);
  const byMove = (index: number): boolean =>
    /^(pointermove|gotpointercapture) /.test(events.slice(index).find((event) => !isBoundary(event)) ?? '');
  const {
    input = [],
    motion = [],
    view = [],
  } = Object.groupBy(events, (event, index) => {
    if (isBoundary(event)) return byMove(index) ? 'input' : 'still';
    return /^(animation|transition)/.test(event) ? 'motion' : /^(scroll|resize) /.test(event) ? 'view' : 'input';
  });
  return [...input, ...motion.toSorted((a, b) => a.split(' ')[1].localeCompare(b.split(' ')[1])), ...new Set(view)];
}

/** `dir` holds the pictures of both. */
export function compare(chromium: Step[], host: Step[], dir: string): Agreement {
  if (chromium.length !== host.length || host.length === 0)
    throw new Error(`Chromium made ${chromium.length} steps, and the host ${host.length}`);
  const differences: Agreement['differences'] = { boxes: [], text: [], events: [], timing: [], pictures: [] };
  // An element counts again only when it has moved, so that a still page cannot pad the figure.
  const counted = new Set<string>();
  chromium.forEach(({ name, boxes, text, events, picture, scale }, index) => {
    const mismatch = picture && comparePictures(dir, picture, scale);
    if (mismatch) differences.pictures.push(`${name}: ${mismatch}`);
    differences.text.push(...firstDifference(name, text, host[index].text));
    const disorder = firstDifference(name, ordered(events), ordered(host[index].events));
    differences.events.push(...disorder);
    if (disorder.length === 0) differences.timing.push(...firstDifference(name, events, host[index].events));
    for (const path of Object.keys({ ...boxes, ...host[index].boxes })) {
      const [theirs, ours] = [boxes[path], host[index].boxes[path]];
      const line = `${path}: Chromium has ${showBox(theirs)}; the host has ${showBox(ours)}`;
      const agrees = theirs && ours && theirs.every((value, side) => Math.abs(value - ours[side]) <= TOLERANCE_PX);
      if (!counted.has(line) && !agrees) differences.boxes.push(`${name}: ${line}`);
      counted.add(line);
    }
  });
  return {
    steps: host.length,
    boxes: counted.size,
    events: chromium.flatMap(({ events }) => events).length,
    pictures: chromium.filter(({ picture }) => picture).length,
    differences,
  };
}
