/** https://html.spec.whatwg.org/#the-img-element */

import { attribute, reflect, setAttribute } from '../../dom/attributes';
import { createElement } from '../../dom/create-element';
import { current } from '../../dom/current';
import { Event, fire } from '../../dom/event-target';
import { DOCUMENT, ON_ADOPT, ON_ATTRIBUTE } from '../../dom/slots';
import { language } from '../../dom/steps';
import { fail, toUnsignedLong } from '../../idl/convert';
import { defineAttribute, defineInterfaces } from '../../idl/interface';
import { parseInteger, splitOnWhitespace } from '../../idl/strings';
import { queueTask } from '../../loop/tasks';
import { native } from '../../native';
import { HTMLElement } from '../element';
import { presentation, resources } from '../steps';
import { resolveUrl } from '../urls';
import { crossOrigin, fetchPriority, loading, referrerPolicy } from './keywords';

const SIZE = Symbol('natural size');
const LOADING = Symbol('loading');

/** The engine draws `src`, or else the first candidate of `srcset`. */
function sourceOf(image: HTMLImageElement): string | undefined {
  const stated = attribute(image, 'src') ?? splitOnWhitespace(attribute(image, 'srcset') ?? '')[0]?.replace(/,+$/, '');
  return stated && resolveUrl(image, stated);
}

function load(image: HTMLImageElement): void {
  if (sourceOf(image) === undefined || image[DOCUMENT] !== current.document) return;
  image[LOADING] = true;
  if (!resources.areFetched) return;
  queueTask(() => {
    if (!image[LOADING]) return;
    image[SIZE] = native.imageSize(sourceOf(image) ?? '');
    image[LOADING] = false;
    fire(image, new Event(image[SIZE].length > 0 ? 'load' : 'error'));
  });
}

export class HTMLImageElement extends HTMLElement {
  declare [SIZE]?: number[];
  declare [LOADING]?: boolean;
  declare src: string;

  get naturalWidth(): number {
    return this[SIZE]?.[0] ?? 0;
  }
  get naturalHeight(): number {
    return this[SIZE]?.[1] ?? 0;
  }
  get complete(): boolean {
    return !this[LOADING];
  }
  get currentSrc(): string {
    return (this[SIZE] && sourceOf(this)) ?? '';
  }
  async decode(): Promise<void> {
    const size = native.imageSize(sourceOf(this) ?? '');
    if (size.length === 0) fail('EncodingError', 'the image cannot be decoded');
    this[SIZE] = size;
  }
  override [ON_ATTRIBUTE](name: string): void {
    if (name === 'src' || name === 'srcset') load(this);
  }
  override [ON_ADOPT](): void {
    load(this);
  }
}
defineInterfaces(HTMLImageElement);
language.extend(HTMLImageElement);
reflect(
  HTMLImageElement,
  {
    urls: 'src lowsrc longDesc',
    strings: 'alt srcset sizes useMap name align',
    emptied: 'border',
    booleans: 'isMap',
    unsigned: 'hspace vspace',
  },
  { crossOrigin, fetchPriority, loading, referrerPolicy, decoding: { values: 'sync async auto', missing: 'auto' } },
);

for (const [index, name] of ['width', 'height'].entries()) {
  defineAttribute(
    HTMLImageElement,
    name,
    function () {
      if (presentation.isRendered(this)) return index === 0 ? this.clientWidth : this.clientHeight;
      return Math.max(parseInteger(attribute(this, name)) ?? this[SIZE]?.[index] ?? 0, 0);
    },
    function (value: unknown) {
      setAttribute(this, name, `${toUnsignedLong(value)}`);
    },
  );
}

export function Image(width: unknown = undefined, height: unknown = undefined): HTMLImageElement {
  const image = createElement(current.document, 'img');
  if (width !== undefined) setAttribute(image, 'width', `${toUnsignedLong(width)}`);
  if (height !== undefined) setAttribute(image, 'height', `${toUnsignedLong(height)}`);
  return image as HTMLImageElement;
}
Image.prototype = HTMLImageElement.prototype;
