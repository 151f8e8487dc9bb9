/** `WebSocket`, whose other end is a test's route: https://websockets.spec.whatwg.org/ */

import { defineHandlers, Event, EventTarget, fire } from '../dom/event-target';
import { MessageEvent } from '../dom/events';
import { fail, requireArguments, toSequence, toUSVString } from '../idl/convert';
import { defineInterface } from '../idl/interface';
import { queueTask } from '../loop/tasks';
import { native } from '../native';
import { utf8, viewOf } from './encoding';
import { CloseEvent } from './events';
import { Blob, bytesOf } from './files/blob';
import { type SocketEnd, type SocketMessage, tab } from './tab';
import { parseInPage, parseUrl, type UrlParts } from './url';

const [CONNECTING, OPEN, CLOSING, CLOSED] = [0, 1, 2, 3];
const NO_STATUS = 1005;
const ABNORMAL = 1006;
const MAX_REASON_BYTES = 123;

export function toMessage(data: unknown): SocketMessage {
  return data instanceof Blob ? bytesOf(data) : (viewOf(data)?.slice() ?? toUSVString(data));
}

export class WebSocket extends EventTarget {
  #url: UrlParts;
  #state = CONNECTING;
  #protocol = '';
  #binaryType = 'blob';
  #server?: SocketEnd;

  constructor(url: unknown, protocols: unknown = []) {
    requireArguments(arguments.length, 1);
    super();
    const href = parseInPage(url)?.href.replace(/^http/, 'ws') ?? '';
    if (!/^wss?:[^#]*$/.test(href)) fail('SyntaxError', `'${url}' is not a valid WebSocket URL`);
    this.#url = parseUrl(href)!;
    const offered = typeof protocols === 'string' ? [protocols] : toSequence(protocols, String);
    queueTask(() => this.#connect(offered));
  }
  get url(): string {
    return this.#url.href;
  }
  get readyState(): number {
    return this.#state;
  }
  get protocol(): string {
    return this.#protocol;
  }
  get extensions(): string {
    return '';
  }
  get bufferedAmount(): number {
    return 0;
  }
  get binaryType(): string {
    return this.#binaryType;
  }
  set binaryType(type: string) {
    if (type === 'blob' || type === 'arraybuffer') this.#binaryType = type;
  }
  send(data: unknown): void {
    if (this.#state === CONNECTING) fail('InvalidStateError', 'the WebSocket is still connecting');
    const message = toMessage(data);
    if (this.#state === OPEN) queueTask(() => this.#server!.receive(message));
  }
  close(code?: number, reason = ''): void {
    if (code !== undefined && code !== 1000 && !(code >= 3000 && code <= 4999)) {
      fail('InvalidAccessError', `the close code must be 1000, or from 3000 to 4999, not ${code}`);
    }
    if (utf8(`${reason}`).length > MAX_REASON_BYTES) fail('SyntaxError', 'the close reason is too long');
    if (this.#state >= CLOSING) return;
    const wasOpen = this.#state === OPEN;
    this.#state = CLOSING;
    queueTask(() => {
      this.#server?.closed(code ?? NO_STATUS, `${reason}`);
      this.#end(wasOpen ? (code ?? NO_STATUS) : ABNORMAL, wasOpen ? `${reason}` : '');
    });
  }

  #connect(protocols: string[]): void {
    if (this.#state !== CONNECTING) return;
    this.#server = tab.answerSocket?.(this.url, protocols, {
      receive: (message) => void queueTask(() => this.#receive(message)),
      closed: (code, reason) => void queueTask(() => this.#end(code, reason)),
    });
    if (!this.#server) {
      native.log(`the WebSocket to ${this.url} failed: this host has no network, and no route matches`);
      return this.#end(ABNORMAL, '');
    }
    this.#state = OPEN;
    this.#protocol = protocols[0] ?? '';
    fire(this, new Event('open'));
  }
  #receive(message: SocketMessage): void {
    if (this.#state !== OPEN) return;
    const binary = (bytes: Uint8Array): unknown =>
      this.#binaryType === 'blob' ? new Blob([bytes]) : new Uint8Array(bytes).buffer;
    const data = typeof message === 'string' ? message : binary(message);
    fire(this, new MessageEvent('message', { data, origin: this.#url.origin }));
  }
  #end(code: number, reason: string): void {
    if (this.#state === CLOSED) return;
    this.#state = CLOSED;
    if (code === ABNORMAL) fire(this, new Event('error'));
    fire(this, new CloseEvent('close', { code, reason, wasClean: code !== ABNORMAL }));
  }
}
defineInterface(WebSocket, { CONNECTING, OPEN, CLOSING, CLOSED });
defineHandlers(WebSocket.prototype, 'open message error close');
