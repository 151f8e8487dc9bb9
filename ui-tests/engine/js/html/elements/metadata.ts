/** The elements that speak for the whole document. */

import { attribute, reflect, setAttribute } from '../../dom/attributes';
import { current } from '../../dom/current';
import { urlOf } from '../../dom/document';
import { getHandler, setHandler } from '../../dom/event-target';
import { replaceAllWithText } from '../../dom/mutation';
import { DOCUMENT, ON_ATTRIBUTE, ON_CONNECT, ON_DISCONNECT } from '../../dom/slots';
import { childText } from '../../dom/tree';
import { defineInterfaces, words } from '../../idl/interface';
import { HTMLElement } from '../element';
import { FORWARDED_EVENTS } from '../handlers';
import { bases, parseHref } from '../urls';

export class HTMLBaseElement extends HTMLElement {
  get href(): string {
    const stated = attribute(this, 'href') ?? '';
    return parseHref(stated, urlOf(this[DOCUMENT])) ?? stated;
  }
  set href(url: string) {
    setAttribute(this, 'href', `${url}`);
  }
  override [ON_ATTRIBUTE](): void {
    bases.version++;
  }
  override [ON_CONNECT](): void {
    bases.version++;
  }
  override [ON_DISCONNECT](): void {
    bases.version++;
  }
}

export class HTMLTitleElement extends HTMLElement {
  get text(): string {
    return childText(this);
  }
  set text(text: string) {
    replaceAllWithText(this, `${text}`);
  }
}

export class HTMLBodyElement extends HTMLElement {}
export class HTMLFrameSetElement extends HTMLElement {}

defineInterfaces(HTMLBaseElement, HTMLTitleElement, HTMLBodyElement, HTMLFrameSetElement);
reflect(HTMLBaseElement, { strings: 'target' });
reflect(HTMLBodyElement, { emptied: 'text link vLink aLink bgColor', strings: 'background' });
reflect(HTMLFrameSetElement, { strings: 'cols rows' });

for (const type of words(FORWARDED_EVENTS)) {
  const forwarded = {
    get(this: HTMLElement): unknown {
      return this[DOCUMENT] === current.document ? getHandler(current.window, type) : null;
    },
    set(this: HTMLElement, value: unknown): void {
      if (this[DOCUMENT] === current.document) setHandler(current.window, type, value);
    },
    enumerable: true,
    configurable: true,
  };
  for (const { prototype } of [HTMLBodyElement, HTMLFrameSetElement])
    Object.defineProperty(prototype, `on${type}`, forwarded);
}
