/** `DataTransfer`: https://html.spec.whatwg.org/multipage/dnd.html#the-datatransfer-interface */

import { fail } from '../idl/convert';
import { defineIterable, legacyHandler } from '../idl/indexed';
import { defineInterface, INTERNAL, requireInternal } from '../idl/interface';
import { loadModule } from '../idl/lazy';
import { queueTask } from '../loop/tasks';
import { File } from './files/blob';

const ITEMS = Symbol('items');
const DATA = Symbol('data');

export class DataTransferItem {
  [DATA]: string | File;
  #type: string;

  constructor(key: unknown, type: string, data: string | File) {
    requireInternal(key);
    this.#type = type.toLowerCase();
    this[DATA] = data;
  }
  get kind(): string {
    return this[DATA] instanceof File ? 'file' : 'string';
  }
  get type(): string {
    return this.#type;
  }
  getAsFile(): File | null {
    return this[DATA] instanceof File ? this[DATA] : null;
  }
  getAsString(callback: ((data: unknown) => void) | null): void {
    if (callback && this.kind === 'string') queueTask(() => callback(this[DATA]));
  }
}
defineInterface(DataTransferItem);

const isText = (item: DataTransferItem, type = item.type): boolean => item.kind === 'string' && item.type === type;

export class DataTransferItemList {
  [ITEMS]: DataTransferItem[] = [];

  constructor(key?: unknown) {
    requireInternal(key);
  }
  get length(): number {
    return this[ITEMS].length;
  }
  add(data: unknown, type?: string): DataTransferItem {
    if (!(data instanceof File) && type === undefined) throw new TypeError('text needs a type');
    const item = new DataTransferItem(
      INTERNAL,
      `${type ?? (data as File).type}`,
      data instanceof File ? data : `${data}`,
    );
    if (isText(item) && this[ITEMS].some((other) => isText(other, item.type))) {
      fail('NotSupportedError', `there is already an item of type '${type}'`);
    }
    this[ITEMS].push(item);
    return item;
  }
  remove(index: number): void {
    this[ITEMS].splice(index >>> 0, 1);
  }
  clear(): void {
    this[ITEMS] = [];
  }
}
defineInterface(DataTransferItemList);
defineIterable(DataTransferItemList);

const itemListHandler = legacyHandler<DataTransferItemList>({ items: (list) => list[ITEMS] });

function toType(format: unknown): string {
  const type = `${format}`.toLowerCase();
  return type === 'text' ? 'text/plain' : type === 'url' ? 'text/uri-list' : type;
}

export class DataTransfer {
  dropEffect = 'none';
  effectAllowed = 'none';
  #list = new Proxy(new DataTransferItemList(INTERNAL), itemListHandler);

  get items(): DataTransferItemList {
    return this.#list;
  }
  get types(): string[] {
    const texts = this.#list[ITEMS].filter((item) => isText(item)).map(({ type }) => type);
    return texts.length < this.#list.length ? [...texts, 'Files'] : texts;
  }
  get files(): unknown {
    const { createFileList } = loadModule<{ createFileList(files: File[]): unknown }>('html/forms/files.ts');
    return createFileList(this.#list[ITEMS].flatMap((item) => item.getAsFile() ?? []));
  }
  getData(format: unknown): string {
    return `${this.#list[ITEMS].find((item) => isText(item, toType(format)))?.[DATA] ?? ''}`;
  }
  setData(format: unknown, data: unknown): void {
    this.clearData(`${format}`);
    this.#list.add(`${data}`, toType(format));
  }
  clearData(format?: unknown): void {
    const type = format === undefined ? undefined : toType(format);
    this.#list[ITEMS] = this.#list[ITEMS].filter((item) => !isText(item, type));
  }
  /** Nothing is drawn under the pointer. */
  setDragImage(): void {}
}
defineInterface(DataTransfer);
