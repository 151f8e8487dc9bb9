/** https://html.spec.whatwg.org/#dynamic-markup-insertion. Each call's markup is parsed by itself. */

import { current } from '../dom/current';
import type { Document } from '../dom/document';
import { replaceAll } from '../dom/mutation';
import { ABOUT } from '../dom/slots';
import { fail } from '../idl/convert';
import { page } from './document';
import { buildInto, parseHtml } from './parsing/build';

/** What has been written to each document that is open and has no window. */
const written = new WeakMap<Document, string>();

export function open(this: Document): Document {
  if (!this[ABOUT].isHtml) fail('InvalidStateError', 'an XML document cannot be written to');
  if (this === current.document) {
    return page.write
      ? this
      : fail('NotSupportedError', 'replacing the page with Document.write is not supported by this host');
  }
  written.set(this, '');
  replaceAll(this, null);
  return this;
}

export function write(this: Document, ...texts: string[]): void {
  if (!written.has(this)) open.call(this);
  if (this === current.document) return page.write!(texts.join(''));
  written.set(this, written.get(this) + texts.join(''));
  const { quirks, nodes } = parseHtml(written.get(this)!, null, this);
  this[ABOUT].quirks = quirks;
  replaceAll(this, null);
  buildInto(this, nodes, {});
}

export function writeln(this: Document, ...texts: string[]): void {
  write.call(this, ...texts, '\n');
}

export function close(this: Document): void {
  written.delete(this);
}
