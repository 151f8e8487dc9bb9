/** `MessageChannel` and `postMessage`. React's scheduler runs on them. */

import { current, ORIGIN } from '../dom/current';
import { defineHandlers, EventTarget, fire } from '../dom/event-target';
import { MessageEvent } from '../dom/events';
import { queueTask } from '../loop/tasks';
import { structuredClone } from './clone';

export class MessagePort extends EventTarget {
  _peer: MessagePort | null = null;

  postMessage(message: unknown): void {
    const [peer, data] = [this._peer, structuredClone(message)];
    if (peer) queueTask(() => peer._peer && fire(peer, new MessageEvent('message', { data })));
  }
  start(): void {}
  close(): void {
    this._peer = null;
  }
}
defineHandlers(MessagePort.prototype, 'message');

export class MessageChannel {
  readonly port1 = new MessagePort();
  readonly port2 = new MessagePort();

  constructor() {
    [this.port1._peer, this.port2._peer] = [this.port2, this.port1];
  }
}

export function postMessage(message: unknown): void {
  const init = { data: structuredClone(message), origin: ORIGIN, source: current.window };
  queueTask(() => fire(current.window, new MessageEvent('message', init)));
}
