/** https://drafts.csswg.org/cssom/#the-medialist-interface */

import { fail, toStringOrEmpty, toUnsignedLong } from '../idl/convert';
import { defineIterable, legacyHandler } from '../idl/indexed';
import { allocate, defineInterfaces, illegalConstructor } from '../idl/interface';
import { printMedia } from './media';

interface Holder {
  read(): string;
  write(text: string): void;
}

const HOLDER = Symbol('holder');

const queriesIn = (text: string): string[] =>
  printMedia(text)
    .split(/, (?![^(]*\))/)
    .filter(Boolean);
const queriesOf = (list: MediaList): string[] => queriesIn(list[HOLDER].read());

export class MediaList {
  declare [HOLDER]: Holder;

  constructor() {
    illegalConstructor();
  }
  get mediaText(): string {
    return printMedia(this[HOLDER].read());
  }
  set mediaText(text: string) {
    this[HOLDER].write(printMedia(toStringOrEmpty(text)));
  }
  get length(): number {
    return queriesOf(this).length;
  }
  item(index: number): string | null {
    return queriesOf(this)[toUnsignedLong(index)] ?? null;
  }
  appendMedium(medium: string): void {
    const [added, present] = [queriesIn(`${medium}`), queriesOf(this)];
    if (added.length === 1 && !present.includes(added[0])) this[HOLDER].write([...present, ...added].join(', '));
  }
  deleteMedium(medium: string): void {
    const [unwanted, present] = [printMedia(`${medium}`), queriesOf(this)];
    if (!present.includes(unwanted)) fail('NotFoundError', `the list has no medium "${medium}"`);
    this[HOLDER].write(present.filter((query) => query !== unwanted).join(', '));
  }
  toString(): string {
    return this.mediaText;
  }
}
defineInterfaces(MediaList);
defineIterable(MediaList);

const HANDLER = legacyHandler<MediaList>({ items: queriesOf });

export function createMediaList(holder: Holder): MediaList {
  return new Proxy(Object.assign(allocate(MediaList), { [HOLDER]: holder }), HANDLER);
}
