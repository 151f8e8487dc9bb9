/** `require`, for CommonJS modules. */

import { native } from '../native';

const modules = new Map<string, { exports: unknown }>();

/** Modules that are answered by name, without a look at the disk. */
export const builtins = new Map<string, unknown>();

/** An ES module as bundlers give it to `require`, so that code compiled from `import` finds its default export. */
function marked(namespace: object): object {
  const exports = Object.defineProperty({}, '__esModule', { value: true });
  for (const name of Object.keys(namespace)) {
    if (name === '__esModule') continue;
    Object.defineProperty(exports, name, { enumerable: true, get: () => Reflect.get(namespace, name) });
  }
  return exports;
}

export function requirePath(path: string): unknown {
  const known = modules.get(path);
  if (known) return known.exports;
  const loaded = native.load(path);
  const module = 'exports' in loaded ? loaded : { exports: 'body' in loaded ? {} : marked(loaded.namespace) };
  modules.set(path, module);
  const require = (name: string): unknown => builtins.get(name) ?? requirePath(native.resolve(path, name));
  try {
    if ('body' in loaded) loaded.body.call(module.exports, module.exports, require, module);
  } catch (error) {
    modules.delete(path);
    throw error;
  }
  return module.exports;
}

native.onRequire(requirePath);
