/** `require`, for CommonJS modules. */

import { native } from '../native';

const modules = new Map<string, { exports: unknown }>();

/** Modules that are answered by name, without a look at the disk. */
export const builtins = new Map<string, unknown>();

export function requirePath(path: string): unknown {
  const known = modules.get(path);
  if (known) return known.exports;
  const loaded = native.load(path);
  const module = 'body' in loaded ? { exports: {} } : loaded;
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
