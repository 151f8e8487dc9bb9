/** `structuredClone`. */

function shell(value: object): object {
  if (value instanceof Date) return new Date(value.getTime());
  if (value instanceof RegExp) return new RegExp(value);
  if (value instanceof ArrayBuffer) return value.slice(0);
  if (ArrayBuffer.isView(value)) return (value as Uint8Array).slice();
  if (value instanceof Error) return Object.assign(new Error(value.message), { name: value.name });
  return value instanceof Map ? new Map() : value instanceof Set ? new Set() : Array.isArray(value) ? [] : {};
}

function clone(value: unknown, seen: Map<object, object>): unknown {
  if (typeof value === 'function' || typeof value === 'symbol' || (value instanceof Object && '_handle' in value)) {
    throw new DOMException(
      `${typeof value === 'object' ? 'a node' : `a ${typeof value}`} cannot be cloned`,
      'DataCloneError',
    );
  }
  if (typeof value !== 'object' || value === null) return value;
  if (seen.has(value)) return seen.get(value);
  const copy = shell(value);
  seen.set(value, copy);
  if (value instanceof Map)
    value.forEach((item, key) => (copy as typeof value).set(clone(key, seen), clone(item, seen)));
  else if (value instanceof Set) value.forEach((item) => (copy as typeof value).add(clone(item, seen)));
  else if (!ArrayBuffer.isView(value))
    for (const [key, item] of Object.entries(value)) Reflect.set(copy, key, clone(item, seen));
  return copy;
}

export function structuredClone<T>(value: T): T {
  return clone(value, new Map()) as T;
}
