/** The interfaces that only reflect attributes, with the obsolete ones: https://html.spec.whatwg.org/#obsolete */

import { reflect } from '../../dom/attributes';
import type { Element } from '../../dom/element';
import { defineInterface, type Interface } from '../../idl/interface';
import type { Reflected } from '../../idl/reflect';
import { HTMLElement } from '../element';

const ALIGNED = { strings: 'align' };
const COMPACT = { booleans: 'compact' };

const REFLECTED: Record<string, Reflected> = {
  BR: { strings: 'clear' },
  Data: { strings: 'value' },
  Directory: COMPACT,
  Div: ALIGNED,
  DList: COMPACT,
  Embed: { urls: 'src', strings: 'type width height align name' },
  Font: { emptied: 'color', strings: 'face size' },
  Frame: {
    urls: 'src longDesc',
    strings: 'name scrolling frameBorder',
    emptied: 'marginHeight marginWidth',
    booleans: 'noResize',
  },
  Heading: ALIGNED,
  HR: { strings: 'align color size width', booleans: 'noShade' },
  Html: { strings: 'version' },
  LI: { longs: 'value', strings: 'type' },
  Map: { strings: 'name' },
  Marquee: {
    strings: 'behavior bgColor direction height width',
    unsigned: 'hspace vspace scrollAmount:6 scrollDelay:85',
    booleans: 'trueSpeed',
  },
  Menu: COMPACT,
  Meta: { strings: 'name httpEquiv=http-equiv content media scheme' },
  Mod: { urls: 'cite', strings: 'dateTime' },
  OList: { booleans: 'reversed compact', longs: 'start:1', strings: 'type' },
  Paragraph: ALIGNED,
  Param: { strings: 'name value type valueType' },
  Pre: { longs: 'width' },
  Quote: { urls: 'cite' },
  Source: { urls: 'src', strings: 'type srcset sizes media', unsigned: 'width height' },
  TableCaption: ALIGNED,
  TableCol: { positiveOrDefault: 'span:1', strings: 'align ch=char chOff=charoff vAlign width' },
  Time: { strings: 'dateTime' },
  Track: { urls: 'src', strings: 'kind srclang label', booleans: 'default' },
  UList: { booleans: 'compact', strings: 'type' },
};

const made = new Map<string, Interface<Element>>();

/** `HTMLDivElement` for `Div`. */
export function plainInterface(middle: string): Interface<Element> {
  if (!made.has(middle)) {
    const type = Object.defineProperty(class extends HTMLElement {}, 'name', { value: `HTML${middle}Element` });
    defineInterface(type);
    reflect(type, REFLECTED[middle] ?? {});
    made.set(middle, type);
  }
  return made.get(middle)!;
}
