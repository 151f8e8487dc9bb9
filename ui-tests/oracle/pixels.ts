/** Compares two pictures, blurred enough to forgive antialiasing and a shift of a pixel. */

import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PNG } from 'pngjs';

/**
 * A pixel differs if a channel does by more than `limit`, of 255, once both pictures are averaged over `radius` pixels
 * to each side. The first finds a missing icon or word, and the second a wrong colour over an area.
 */
const LOOKS = [
  { radius: 3, limit: 56 },
  { radius: 12, limit: 14 },
];
/** Fewer pixels than these are a caret, or the corner of a glyph. */
const LEAST_PIXELS = 16;

/** The mean of each value with its neighbours along one axis. */
function averaged(values: Float32Array, stride: number, length: number, radius: number): Float32Array {
  const result = new Float32Array(values.length);
  for (let block = 0; block < values.length; block += stride * length) {
    for (let start = block; start < block + stride; start++) {
      let total = 0;
      for (let at = -radius; at < length; at++) {
        if (at + radius < length) total += values[start + (at + radius) * stride];
        if (at - radius > 0) total -= values[start + (at - radius - 1) * stride];
        if (at >= 0) result[start + at * stride] = total / (2 * radius + 1);
      }
    }
  }
  return result;
}

/** 1 for each pixel that differs. Blurring is linear, so it is done once, to the difference. */
function differing(a: PNG, b: PNG, scale: number): Uint8Array {
  const { width, height } = a;
  const marks = new Uint8Array(width * height);
  for (const channel of [0, 1, 2]) {
    const delta = new Float32Array(marks.length).map((_, at) => a.data[at * 4 + channel] - b.data[at * 4 + channel]);
    for (const look of LOOKS) {
      const radius = Math.round(look.radius * scale);
      const blurred = averaged(averaged(delta, 1, width, radius), width, height, radius);
      for (let at = 0; at < marks.length; at++) if (Math.abs(blurred[at]) > look.limit) marks[at] = 1;
    }
  }
  return marks;
}

/** Says how the two pictures of a name differ, if they do, and then writes them side by side with the places in red. */
export function comparePictures(dir: string, name: string, scale: number): string | undefined {
  const [theirs, ours] = ['chromium', 'host'].map((side) => PNG.sync.read(readFileSync(join(dir, side, name))));
  const { width, height } = theirs;
  if (ours.width !== width || ours.height !== height)
    return `${name} is ${width}x${height} in Chromium, and ${ours.width}x${ours.height} in the host`;
  const marks = differing(theirs, ours, scale);
  const count = marks.reduce((total, mark) => total + mark, 0);
  if (count < LEAST_PIXELS * scale ** 2) return undefined;

  const sheet = new PNG({ width: 3 * width, height });
  PNG.bitblt(theirs, sheet, 0, 0, width, height, 0, 0);
  PNG.bitblt(ours, sheet, 0, 0, width, height, width, 0);
  marks.forEach((mark, at) => {
    const pale = 192 + theirs.data[at * 4 + 1] / 4;
    const offset = (Math.floor(at / width) * 3 * width + 2 * width + (at % width)) * 4;
    sheet.data.set(mark ? [255, 0, 0, 255] : [pale, pale, pale, 255], offset);
  });
  mkdirSync(join(dir, 'differences'), { recursive: true });
  writeFileSync(join(dir, 'differences', name), PNG.sync.write(sheet));
  const first = marks.indexOf(1);
  return `${count} pixels of ${name} differ, from (${first % width}, ${Math.floor(first / width)}) on`;
}
