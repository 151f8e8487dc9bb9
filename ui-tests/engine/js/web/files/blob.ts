/** `Blob`, `File` and the URLs that stand for them: https://w3c.github.io/FileAPI/ */

import { ORIGIN } from '../../dom/current';
import { requireArguments, toDictionary, toSequence, toUSVString } from '../../idl/convert';
import { defineInterface, toInterface } from '../../idl/interface';
import { native } from '../../native';
import { concat, decode, utf8, viewOf } from '../encoding';
import { randomUUID } from '../repeatable';
import { type Stream, streamOf } from '../streams';

declare module '../../native' {
  interface Natives {
    /** Lets images, fonts and scripts be read from a `blob:` URL, or with null no longer. */
    setBlobUrl(url: string, bytes: Uint8Array | null): void;
  }
}

/** A blob's contents, which must not be changed. */
export let bytesOf: (blob: Blob) => Uint8Array;

function toPart(part: unknown): Uint8Array {
  return part instanceof Blob ? bytesOf(part) : (viewOf(part) ?? utf8(`${part}`));
}

export class Blob {
  #bytes: Uint8Array;
  #type: string;

  static {
    bytesOf = (blob) => blob.#bytes;
  }
  constructor(parts: unknown = [], options?: { type?: string }) {
    this.#bytes = concat(toSequence(parts, toPart));
    const { type = '' } = toDictionary(options);
    this.#type = /^[ -~]*$/.test(type) ? `${type}`.toLowerCase() : '';
  }
  get size(): number {
    return this.#bytes.length;
  }
  get type(): string {
    return this.#type;
  }
  slice(start?: number, end?: number, type?: string): Blob {
    return new Blob([this.#bytes.subarray(start, end)], { type });
  }
  stream(): Stream {
    return streamOf(this.#bytes);
  }
  async text(): Promise<string> {
    return decode(this.#bytes);
  }
  async bytes(): Promise<Uint8Array> {
    return this.#bytes.slice();
  }
  async arrayBuffer(): Promise<ArrayBufferLike> {
    return this.#bytes.slice().buffer;
  }
}
defineInterface(Blob);

export class File extends Blob {
  #name: string;
  #lastModified: number;

  constructor(parts: unknown, name: string, options?: { type?: string; lastModified?: number }) {
    requireArguments(arguments.length, 2);
    super(parts, options);
    this.#name = toUSVString(name);
    this.#lastModified = Math.trunc(+(options?.lastModified ?? Date.now())) || 0;
  }
  get name(): string {
    return this.#name;
  }
  get lastModified(): number {
    return this.#lastModified;
  }
  get webkitRelativePath(): string {
    return '';
  }
}
defineInterface(File);

export const blobUrls = new Map<string, Blob>();

export function createObjectURL(source: unknown): string {
  const blob = toInterface(source, Blob);
  const url = `blob:${ORIGIN}/${randomUUID()}`;
  blobUrls.set(url, blob);
  native.setBlobUrl(url, bytesOf(blob));
  return url;
}

export function revokeObjectURL(url: unknown): void {
  if (blobUrls.delete(`${url}`)) native.setBlobUrl(`${url}`, null);
}
