/** The npm packages that the host builds on. A folder of `packages/` is installed when a page first needs it. */

import { native } from '../native';

export type PackageSet = 'apis' | 'intl';

declare module '../native' {
  interface Natives {
    /** Installs a set, unless that is done, and returns a file from which its packages resolve. */
    pinnedPackages(set: PackageSet): string;
  }
}

const homes = new Map<PackageSet, string>();

/** The path of a module of a set. Throws if there is none. */
export function resolvePinned(set: PackageSet, specifier: string): string {
  if (!homes.has(set)) homes.set(set, native.pinnedPackages(set));
  return native.resolve(homes.get(set)!, specifier);
}

/** Runs a module that requires no other, and returns its exports. */
export function loadPinned<Exports>(set: PackageSet, specifier: string): Exports {
  const loaded = native.load(resolvePinned(set, specifier));
  if ('namespace' in loaded) return loaded.namespace as Exports;
  if ('exports' in loaded) return loaded.exports as Exports;
  const module = { exports: {} };
  loaded.body.call(module.exports, module.exports, () => undefined, module);
  return module.exports as Exports;
}
