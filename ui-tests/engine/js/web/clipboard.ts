/** The clipboard, which is the test's own and never the machine's: https://w3c.github.io/clipboard-apis/ */

import { EventTarget, fire } from '../dom/event-target';
import { fail } from '../idl/convert';
import { defineInterface, INTERNAL, requireInternal } from '../idl/interface';
import { DataTransfer } from './data-transfer';
import { decode, NO_BYTES, utf8 } from './encoding';
import { ClipboardEvent } from './events';
import { Blob, bytesOf, File } from './files/blob';
import { tab } from './tab';

export class ClipboardItem {
  #contents: Map<string, unknown>;

  constructor(contents: Record<string, unknown>) {
    this.#contents = new Map(Object.entries(contents));
  }
  static supports(type: string): boolean {
    return ['text/plain', 'text/html', 'image/png'].includes(type);
  }
  get types(): string[] {
    return [...this.#contents.keys()];
  }
  async getType(type: string): Promise<Blob> {
    return new Blob([await (this.#contents.get(type) ?? fail('NotFoundError', `the item has no '${type}'`))], { type });
  }
}
defineInterface(ClipboardItem);

function writeText(text: string): void {
  tab.clipboard = new Map([['text/plain', utf8(text)]]);
}

export class Clipboard extends EventTarget {
  constructor(key?: unknown) {
    requireInternal(key);
    super();
  }
  async readText(): Promise<string> {
    return decode(tab.clipboard.get('text/plain') ?? NO_BYTES);
  }
  async writeText(text: unknown): Promise<void> {
    writeText(`${text}`);
  }
  async read(): Promise<ClipboardItem[]> {
    return [new ClipboardItem(Object.fromEntries(tab.clipboard))];
  }
  async write([item]: ClipboardItem[]): Promise<void> {
    const blobs = await Promise.all(item?.types.map((type) => item.getType(type)) ?? []);
    tab.clipboard = new Map(blobs.map((blob) => [blob.type, bytesOf(blob)]));
  }
}
defineInterface(Clipboard);

export const clipboard = new Clipboard(INTERNAL);

function fireWith(target: EventTarget, type: string, clipboardData: DataTransfer): boolean {
  return fire(target, new ClipboardEvent(type, { bubbles: true, cancelable: true, composed: true, clipboardData }));
}

/** Copies the selected text, or what a listener puts in its place. Returns false if a listener took over. */
export function copy(target: EventTarget, type: 'copy' | 'cut', selected: string): boolean {
  const data = new DataTransfer();
  const proceed = fireWith(target, type, data);
  if (proceed && selected) writeText(selected);
  if (!proceed && data.types.length > 0)
    tab.clipboard = new Map(data.types.map((each) => [each, utf8(data.getData(each))]));
  return proceed;
}

/** Offers the clipboard to the page, and returns the text to insert unless a listener took over. */
export function paste(target: EventTarget): string | undefined {
  const data = new DataTransfer();
  for (const [type, bytes] of tab.clipboard) {
    if (type.startsWith('image/')) data.items.add(new File([bytes], type.replace('/', '.'), { type }));
    else data.setData(type, decode(bytes));
  }
  return fireWith(target, 'paste', data) ? data.getData('text/plain') : undefined;
}
