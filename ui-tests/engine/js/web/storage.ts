/** Web storage and cookies. They start empty and last as long as the run. */

export class Storage {
  declare _items: Map<string, string>;

  get length(): number {
    return this._items.size;
  }
  key(index: number): string | null {
    return [...this._items.keys()][index] ?? null;
  }
  getItem(key: string): string | null {
    return this._items.get(String(key)) ?? null;
  }
  setItem(key: string, value: unknown): void {
    this._items.set(String(key), String(value));
  }
  removeItem(key: string): void {
    this._items.delete(String(key));
  }
  clear(): void {
    this._items.clear();
  }
}

/** A storage area whose items are also its properties. */
export function createStorage(): Storage {
  const items = new Map<string, string>();
  const storage = Object.defineProperty(new Storage(), '_items', { value: items, configurable: true });
  return new Proxy(storage, {
    get: (target, key) => (key in target ? Reflect.get(target, key) : items.get(key as string)),
    set: (target, key, value) => (target.setItem(String(key), value), true),
    has: (target, key) => key in target || items.has(key as string),
    deleteProperty: (_, key) => (items.delete(key as string), true),
    ownKeys: () => [...items.keys()],
    getOwnPropertyDescriptor: (_, key) =>
      items.has(key as string) ? { value: items.get(key as string), enumerable: true, configurable: true } : undefined,
  });
}

const jar = new Map<string, { value: string; expires: number }>();

export const cookies = {
  read(): string {
    const fresh = [...jar].filter(([, { expires }]) => expires > Date.now());
    return fresh.map(([name, { value }]) => `${name}=${value}`).join('; ');
  },
  write(text: string): void {
    const [name, ...value] = text.split(';')[0].split('=');
    const [maxAge, date] = [/;\s*max-age=(-?\d+)/i.exec(text)?.[1], /;\s*expires=([^;]+)/i.exec(text)?.[1]];
    const expires = maxAge ? Date.now() + 1000 * Number(maxAge) : date ? Date.parse(date) : Infinity;
    jar.set(name.trim(), { value: value.join('=').trim(), expires });
  },
};
