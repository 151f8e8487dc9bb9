/** The files of `<input type="file">`: https://w3c.github.io/FileAPI/#filelist-section */

import type { Element } from '../../dom/element';
import { toUnsignedLong } from '../../idl/convert';
import { defineIterable, legacyHandler } from '../../idl/indexed';
import { allocate, defineInterfaces, illegalConstructor } from '../../idl/interface';
import { stateChanged } from '../steps';
import { announceChoice } from './steps';

export interface NamedFile {
  readonly name: string;
}

const FILES = Symbol('files');
const selected = new WeakMap<Element, FileList>();

export class FileList {
  declare [FILES]: NamedFile[];
  declare [Symbol.iterator]: () => Iterator<NamedFile>;

  constructor() {
    illegalConstructor();
  }
  get length(): number {
    return this[FILES].length;
  }
  item(index: number): NamedFile | null {
    return this[FILES][toUnsignedLong(index)] ?? null;
  }
}
defineInterfaces(FileList);
defineIterable(FileList);

const HANDLER = legacyHandler<FileList>({ items: (list) => list[FILES] });

/** The list follows changes to the array. */
export function createFileList(files: NamedFile[]): FileList {
  return new Proxy(Object.assign(allocate(FileList), { [FILES]: files }), HANDLER);
}

export function filesOf(input: Element): FileList {
  if (!selected.has(input)) selected.set(input, createFileList([]));
  return selected.get(input)!;
}

export function setFiles(input: Element, files: FileList): void {
  selected.set(input, files);
  stateChanged(input);
}

export function clearFiles(input: Element): void {
  if (selected.get(input)?.length) setFiles(input, createFileList([]));
}

/** Chooses as a person does, with the events that follow. */
export function chooseFiles(input: Element, files: NamedFile[]): void {
  setFiles(input, createFileList([...files]));
  announceChoice(input);
}
