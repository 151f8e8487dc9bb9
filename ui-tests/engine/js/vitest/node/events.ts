/** `node:events`. The constructor is a plain function, since older packages call it on their own objects. */

type Name = string | symbol;
type Listener = ((...args: unknown[]) => unknown) & { listener?: Listener };

const tables = new WeakMap<object, Map<Name, Listener[]>>();

function tableOf(emitter: object): Map<Name, Listener[]> {
  if (!tables.has(emitter)) tables.set(emitter, new Map());
  return tables.get(emitter)!;
}

function store(emitter: object, name: Name, listeners: Listener[]): void {
  if (listeners.length > 0) tableOf(emitter).set(name, listeners);
  else tableOf(emitter).delete(name);
}

function onlyOnce(emitter: Emitter, name: Name, listener: Listener): Listener {
  const wrapper = (...args: unknown[]): unknown => {
    emitter.removeListener(name, wrapper);
    return listener.apply(emitter, args);
  };
  return Object.assign(wrapper, { listener });
}

const listenersOf = (emitter: object, name: Name): Listener[] => tableOf(emitter).get(name) ?? [];

class Emitter {
  declare _maxListeners?: number;

  addListener(name: Name, listener: Listener): this {
    this.emit('newListener', name, listener.listener ?? listener);
    store(this, name, [...listenersOf(this, name), listener]);
    return this;
  }

  prependListener(name: Name, listener: Listener): this {
    this.emit('newListener', name, listener.listener ?? listener);
    store(this, name, [listener, ...listenersOf(this, name)]);
    return this;
  }

  once(name: Name, listener: Listener): this {
    return this.addListener(name, onlyOnce(this, name, listener));
  }

  prependOnceListener(name: Name, listener: Listener): this {
    return this.prependListener(name, onlyOnce(this, name, listener));
  }

  removeListener(name: Name, listener: Listener): this {
    const listeners = listenersOf(this, name);
    const index = listeners.findLastIndex((known) => known === listener || known.listener === listener);
    if (index < 0) return this;
    store(this, name, listeners.toSpliced(index, 1));
    this.emit('removeListener', name, listener.listener ?? listener);
    return this;
  }

  removeAllListeners(name?: Name): this {
    if (name === undefined) tableOf(this).clear();
    else tableOf(this).delete(name);
    return this;
  }

  emit(name: Name, ...args: unknown[]): boolean {
    const listeners = listenersOf(this, name);
    if (name === 'error' && listeners.length === 0) {
      throw args[0] instanceof Error ? args[0] : new Error(`Unhandled error. (${String(args[0])})`);
    }
    for (const listener of listeners) listener.apply(this, args);
    return listeners.length > 0;
  }

  listeners(name: Name): Listener[] {
    return listenersOf(this, name).map((listener) => listener.listener ?? listener);
  }

  rawListeners(name: Name): Listener[] {
    return [...listenersOf(this, name)];
  }

  listenerCount(name: Name): number {
    return listenersOf(this, name).length;
  }

  eventNames(): Name[] {
    return [...tableOf(this).keys()];
  }

  setMaxListeners(count: number): this {
    this._maxListeners = count;
    return this;
  }

  getMaxListeners(): number {
    return this._maxListeners ?? 10;
  }
}

export function EventEmitter(): void {}
const { prototype } = Emitter;
EventEmitter.prototype = Object.assign(prototype, {
  constructor: EventEmitter,
  on: prototype.addListener,
  off: prototype.removeListener,
});

export const newEmitter = (): Emitter => new Emitter();

export const events = Object.assign(EventEmitter, {
  EventEmitter,
  setMaxListeners(): void {},
  once: (emitter: Emitter, name: Name): Promise<unknown[]> =>
    new Promise((resolve, reject) => {
      emitter.once(name, (...args) => resolve(args));
      if (name !== 'error') emitter.once('error', reject);
    }),
});
