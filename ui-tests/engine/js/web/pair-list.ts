/** An ordered list of names and values: the common part of `URLSearchParams`, `FormData` and `Headers`. */

export type Pair = [string, string];
export type PairsInit = Iterable<readonly [unknown, unknown]> | Record<string, unknown>;

export class PairList {
  _pairs: Pair[] = [];

  _changed?(): void;
  _name(name: unknown): string {
    return String(name);
  }
  _fill(init: PairsInit): void {
    for (const [name, value] of Symbol.iterator in init ? init : Object.entries(init)) this.append(name, value);
  }

  append(name: unknown, value: unknown): void {
    this._pairs.push([this._name(name), String(value)]);
    this._changed?.();
  }
  set(name: unknown, value: unknown): void {
    const key = this._name(name);
    const first = this._pairs.find(([other]) => other === key);
    if (!first) return this.append(name, value);
    first[1] = String(value);
    this._pairs = this._pairs.filter((pair) => pair === first || pair[0] !== key);
    this._changed?.();
  }
  delete(name: unknown, value?: unknown): void {
    this._pairs = this._pairs.filter(
      ([key, held]) => key !== this._name(name) || (value !== undefined && held !== String(value)),
    );
    this._changed?.();
  }
  get(name: unknown): string | null {
    return this.getAll(name)[0] ?? null;
  }
  getAll(name: unknown): string[] {
    return this._pairs.filter(([key]) => key === this._name(name)).map(([, value]) => value);
  }
  has(name: unknown, value?: unknown): boolean {
    return this.getAll(name).some((held) => value === undefined || held === String(value));
  }
  forEach(callback: (value: string, name: string, list: this) => void, self?: unknown): void {
    for (const [name, value] of this) callback.call(self, value, name, this);
  }
  entries(): IterableIterator<Pair> {
    return this._pairs.map(([name, value]): Pair => [name, value]).values();
  }
  keys(): IterableIterator<string> {
    return this._pairs.map(([name]) => name).values();
  }
  values(): IterableIterator<string> {
    return this._pairs.map(([, value]) => value).values();
  }
  [Symbol.iterator](): IterableIterator<Pair> {
    return this.entries();
  }
}
