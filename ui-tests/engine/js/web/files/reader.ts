/** `FileReader`: https://w3c.github.io/FileAPI/#APIASynch */

import { defineHandlers, EventTarget, fire } from '../../dom/event-target';
import { fail } from '../../idl/convert';
import { defineInterface, toInterface } from '../../idl/interface';
import { cancelTask, queueTask } from '../../loop/tasks';
import { native } from '../../native';
import { binaryString, charsetOf } from '../encoding';
import { progressEvent } from '../events';
import { Blob, bytesOf } from './blob';

declare module '../../native' {
  interface Natives {
    /** A byte order mark wins over the label, and UTF-8 stands in for an unknown one. */
    decodeFile(bytes: Uint8Array, label: string): string;
  }
}

const [EMPTY, LOADING, DONE] = [0, 1, 2];

export class FileReader extends EventTarget {
  #state = EMPTY;
  #result: unknown = null;
  #error: DOMException | null = null;
  #tasks: number[] = [];

  get readyState(): number {
    return this.#state;
  }
  get result(): unknown {
    return this.#result;
  }
  get error(): DOMException | null {
    return this.#error;
  }
  readAsArrayBuffer(blob: Blob): void {
    this.#read(blob, (bytes) => bytes.slice().buffer);
  }
  readAsBinaryString(blob: Blob): void {
    this.#read(blob, binaryString);
  }
  readAsText(blob: Blob, encoding?: string): void {
    this.#read(blob, (bytes) => native.decodeFile(bytes, `${encoding ?? charsetOf(blob.type)}`.toWellFormed()));
  }
  readAsDataURL(blob: Blob): void {
    this.#read(blob, (bytes) => `data:${blob.type || 'application/octet-stream'};base64,${btoa(binaryString(bytes))}`);
  }
  abort(): void {
    this.#result = null;
    if (this.#state !== LOADING) return;
    this.#tasks.forEach(cancelTask);
    this.#error = new DOMException('the read was aborted', 'AbortError');
    this.#finish('abort', 0);
  }

  #read(blob: Blob, convert: (bytes: Uint8Array) => unknown): void {
    const bytes = bytesOf(toInterface(blob, Blob));
    if (this.#state === LOADING) fail('InvalidStateError', 'the reader is already reading');
    this.#state = LOADING;
    this.#result = this.#error = null;
    this.#tasks = [
      queueTask(() => fire(this, progressEvent('loadstart', 0, bytes.length))),
      queueTask(() => bytes.length > 0 && fire(this, progressEvent('progress', bytes.length, bytes.length))),
      queueTask(() => {
        this.#result = convert(bytes);
        this.#finish('load', bytes.length);
      }),
    ];
  }
  #finish(type: string, size: number): void {
    this.#state = DONE;
    fire(this, progressEvent(type, size, size));
    if (this.#state !== LOADING) fire(this, progressEvent('loadend', size, size));
  }
}
defineInterface(FileReader, { EMPTY, LOADING, DONE });
defineHandlers(FileReader.prototype, 'loadstart progress load abort error loadend');
