/** Messages: https://html.spec.whatwg.org/multipage/web-messaging.html. React's scheduler runs on them. */

import { current } from '../dom/current';
import { defineHandlers, EventTarget, fire } from '../dom/event-target';
import { MessageEvent } from '../dom/events';
import { fail, isObject, requireArguments } from '../idl/convert';
import { defineAttribute, defineInterface, INTERNAL, requireInternal } from '../idl/interface';
import { loadModule } from '../idl/lazy';
import { queueTask } from '../loop/tasks';
import type * as clone from './clone';
import { pageOrigin } from './url';

type Transfer = unknown[] | { transfer?: unknown[]; targetOrigin?: string };

function pack(message: unknown, options?: Transfer): { data: unknown; ports: never[] } {
  if (!options && !isObject(message) && typeof message !== 'symbol') return { data: message, ports: [] };
  const transfer = (Array.isArray(options) ? options : options?.transfer) ?? [];
  const data = loadModule<typeof clone>('web/clone.ts').structuredClone(message, { transfer });
  return { data, ports: transfer.filter((item) => item instanceof MessagePort) as never[] };
}

let entangle: (first: MessagePort, second: MessagePort) => void;

export class MessagePort extends EventTarget {
  #peer?: MessagePort;
  /** What arrived before the port was started. Undefined from then on. */
  #waiting?: (() => void)[] = [];

  constructor(key?: unknown) {
    requireInternal(key);
    super();
  }
  postMessage(message: unknown, options?: Transfer): void {
    const init = pack(message, options);
    const peer = this.#peer;
    if (!peer) return;
    const deliver = (): unknown => peer.#peer && fire(peer, new MessageEvent('message', init));
    if (peer.#waiting) peer.#waiting.push(deliver);
    else queueTask(deliver);
  }
  start(): void {
    for (const deliver of this.#waiting ?? []) queueTask(deliver);
    this.#waiting = undefined;
  }
  close(): void {
    this.#peer = undefined;
  }

  static {
    entangle = (first, second) => {
      first.#peer = second;
      second.#peer = first;
    };
  }
}
defineInterface(MessagePort);
defineHandlers(MessagePort.prototype, 'message messageerror');

// Setting this handler also starts the port.
const onmessage = Object.getOwnPropertyDescriptor(MessagePort.prototype, 'onmessage')!;
defineAttribute(MessagePort, 'onmessage', onmessage.get!, function (handler: unknown) {
  onmessage.set!.call(this, handler);
  this.start();
});

export class MessageChannel {
  #port1 = new MessagePort(INTERNAL);
  #port2 = new MessagePort(INTERNAL);

  constructor() {
    entangle(this.#port1, this.#port2);
  }
  get port1(): MessagePort {
    return this.#port1;
  }
  get port2(): MessagePort {
    return this.#port2;
  }
}
defineInterface(MessageChannel);

const openChannels = new Set<BroadcastChannel>();

export class BroadcastChannel extends EventTarget {
  #name: string;

  constructor(name: unknown) {
    requireArguments(arguments.length, 1);
    super();
    this.#name = `${name}`;
    openChannels.add(this);
  }
  get name(): string {
    return this.#name;
  }
  postMessage(message: unknown): void {
    if (!openChannels.has(this)) fail('InvalidStateError', 'the channel is closed');
    const { data } = pack(message);
    for (const other of openChannels) {
      if (other === this || other.#name !== this.#name) continue;
      const init = { ...pack(data), origin: pageOrigin() };
      queueTask(() => openChannels.has(other) && fire(other, new MessageEvent('message', init)));
    }
  }
  close(): void {
    openChannels.delete(this);
  }
}
defineInterface(BroadcastChannel);
defineHandlers(BroadcastChannel.prototype, 'message messageerror');

export function postMessage(message: unknown, target: string | Transfer = '/', transfer?: unknown[]): void {
  const origin = typeof target === 'string' ? target : ((target as { targetOrigin?: string }).targetOrigin ?? '/');
  const init = {
    ...pack(message, typeof target === 'string' ? transfer : target),
    origin: pageOrigin(),
    source: current.window,
  };
  if (origin !== '*' && origin !== '/' && !`${origin}/`.startsWith(`${pageOrigin()}/`)) return;
  queueTask(() => fire(current.window, new MessageEvent('message', init)));
}
