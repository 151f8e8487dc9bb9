/** `drawImage`: https://html.spec.whatwg.org/multipage/canvas.html#drawing-images */

import type { Element } from '../../dom/element';
import { htmlName } from '../../dom/tree';
import { native } from '../../native';
import { type Canvas, clipped, type Drawing, drawings } from './drawing';
import { areFinite } from './natives';
import { paint, type State } from './state';

export type Source = Element & { currentSrc: string; naturalWidth: number; naturalHeight: number };

interface Picture {
  markup: string;
  width: number;
  height: number;
}

function pictureOf(source: Source, target: Drawing): Picture | undefined {
  const kind = htmlName(source);
  if (kind === 'canvas') {
    const [{ width, height }, drawing] = [source as Element as Canvas, drawings.get(source)];
    for (const name of drawing?.undrawn ?? []) target.undrawn.add(name);
    return { markup: drawing?.markup ?? '', width, height };
  }
  const bytes = kind === 'img' && source.currentSrc ? native.readAsset(source.currentSrc) : undefined;
  if (!bytes) return undefined;
  const { naturalWidth: width, naturalHeight: height } = source;
  const base64 = (new Uint8Array(bytes) as Uint8Array & { toBase64(): string }).toBase64();
  // usvg finds the format of a file that has this type.
  return {
    markup: `<image width="${width}" height="${height}" href="data:text/plain;base64,${base64}"/>`,
    width,
    height,
  };
}

/** `numbers` are a place, an area, or a part of the source and an area. */
export function drawImage(drawing: Drawing, state: State, source: Source, numbers: number[]): void {
  if (![2, 4, 8].includes(numbers.length)) throw new TypeError('drawImage takes 3, 5 or 9 arguments');
  const picture = pictureOf(source, drawing);
  if (!picture) return drawing.leaveOut('a video or an image that was not loaded');
  const [left, top, across, down] = numbers.length === 8 ? numbers : [0, 0, picture.width, picture.height];
  const [x, y, width = across, height = down] = numbers.slice(-4);
  const [scaleX, scaleY] = [width / across, height / down];
  const placing = [scaleX, 0, 0, scaleY, x - left * scaleX, y - top * scaleY];
  if (!areFinite(...placing)) return;
  const placed = `<g transform="matrix(${placing.join(' ')})">${picture.markup}</g>`;
  paint(drawing, state, clipped(placed, `M${x} ${y}h${width}v${height}H${x}Z`, 'nonzero'));
}
