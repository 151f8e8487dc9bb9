/** The objects that hold a module's exports. */

export type Namespace = Record<string | symbol, unknown>;

const { create, defineProperty, hasOwn, keys, seal } = Object;

export function newNamespace(): Namespace {
  return create(null, { [Symbol.toStringTag]: { value: 'Module' } });
}

export function exportName(namespace: Namespace, name: string, get: () => unknown): void {
  defineProperty(namespace, name, { get, enumerable: true, configurable: true });
}

export const isObject = (value: unknown): value is Namespace =>
  typeof value === 'function' || (typeof value === 'object' && value !== null);

/** `export * from`. */
export function exportAll(namespace: Namespace, from: unknown): void {
  if (!isObject(from) || from === namespace) return;
  for (const name of keys(from)) {
    if (name !== 'default' && !hasOwn(namespace, name)) exportName(namespace, name, () => from[name]);
  }
}

/** A CommonJS module as Node shows it to `import`: its properties as they are now, and itself as the default. */
export function namespaceOfCommonJs(exports: unknown): Namespace {
  const namespace = newNamespace();
  for (const name of isObject(exports) ? keys(exports) : []) {
    const get = Object.getOwnPropertyDescriptor(exports, name)?.get;
    // A getter may load more modules, or warn.
    if (get) exportName(namespace, name, get.bind(exports));
    else defineProperty(namespace, name, { value: (exports as Namespace)[name], enumerable: true, configurable: true });
  }
  defineProperty(namespace, 'default', { value: exports, enumerable: true });
  return seal(namespace);
}

/** Vitest's `interopDefault`: a module that was compiled from an ES module is imported as that module. */
export function withInterop(namespace: Namespace): Namespace {
  const compiled = namespace.default;
  if (!isObject(compiled) || !('__esModule' in compiled)) return namespace;
  if ('default' in compiled) return compiled;
  return new Proxy(compiled, { get: (target, name) => (name === 'default' ? target : target[name]) });
}
