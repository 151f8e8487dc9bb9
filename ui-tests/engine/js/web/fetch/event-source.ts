/** `EventSource`, on top of `fetch`: https://html.spec.whatwg.org/multipage/server-sent-events.html */

import { defineHandlers, Event, EventTarget, fire } from '../../dom/event-target';
import { MessageEvent } from '../../dom/events';
import { fail } from '../../idl/convert';
import { defineInterface } from '../../idl/interface';
import { queueTask } from '../../loop/tasks';
import { TextDecoder } from '../encoding';
import { isStream, readChunks } from '../streams';
import { parseInPage, type UrlParts } from '../url';
import { contents } from './body';
import { fetch } from './fetch';
import type { Response } from './response';

const [CONNECTING, OPEN, CLOSED] = [0, 1, 2];

export class EventSource extends EventTarget {
  #url: UrlParts;
  #withCredentials: boolean;
  #state = CONNECTING;
  #retryMs = 3000;
  #lastEventId = '';

  constructor(url: unknown, init?: { withCredentials?: boolean }) {
    super();
    this.#url = parseInPage(url) ?? fail('SyntaxError', `Invalid URL: ${url}`);
    this.#withCredentials = Boolean(init?.withCredentials);
    void this.#connect();
  }
  get url(): string {
    return this.#url.href;
  }
  get withCredentials(): boolean {
    return this.#withCredentials;
  }
  get readyState(): number {
    return this.#state;
  }
  close(): void {
    this.#state = CLOSED;
  }

  #announce(state: number, event: Event): void {
    queueTask(() => {
      if (this.#state === CLOSED) return;
      this.#state = state;
      fire(this, event);
    });
  }
  async #connect(): Promise<void> {
    const headers = { accept: 'text/event-stream', ...(this.#lastEventId && { 'last-event-id': this.#lastEventId }) };
    const credentials = this.#withCredentials ? 'include' : 'same-origin';
    const response = await fetch(this.url, { headers, credentials }).catch(() => undefined);
    if (response) {
      const isEvents = response.status === 200 && response.headers.get('content-type')?.startsWith(headers.accept);
      if (!isEvents) return this.#announce(CLOSED, new Event('error'));
      this.#announce(OPEN, new Event('open'));
      // A stream that breaks is one that has ended.
      await this.#read(response).catch(() => {});
    }
    this.#announce(CONNECTING, new Event('error'));
    queueTask(() => this.#state === CONNECTING && this.#connect(), this.#retryMs);
  }
  async #read(response: Response): Promise<void> {
    const decoder = new TextDecoder();
    let unfinished = '';
    const take = (chunk: Uint8Array): void => {
      const blocks = (unfinished + decoder.decode(chunk, { stream: true })).split(/\r?\n\r?\n|\r\r/);
      unfinished = blocks.pop()!;
      for (const block of blocks) this.#dispatch(block);
    };
    const source = contents.get(response)?.take();
    if (isStream(source)) await readChunks(source.getReader(), take);
    else if (source) take(source);
  }
  #dispatch(block: string): void {
    const data: string[] = [];
    let type = '';
    for (const line of block.split(/\r\n|\r|\n/)) {
      const [, field, value] = /^([^:]*):? ?(.*)$/s.exec(line)!;
      if (field === 'data') data.push(value);
      if (field === 'event') type = value;
      if (field === 'id') this.#lastEventId = value;
      if (field === 'retry' && /^\d+$/.test(value)) this.#retryMs = Number(value);
    }
    const init = { data: data.join('\n'), origin: this.#url.origin, lastEventId: this.#lastEventId };
    if (data.length > 0) this.#announce(OPEN, new MessageEvent(type || 'message', init));
  }
}
defineInterface(EventSource, { CONNECTING, OPEN, CLOSED });
defineHandlers(EventSource.prototype, 'open message error');
