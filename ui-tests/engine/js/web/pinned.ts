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

/** A class of a package, which is loaded only when it is used. Many libraries just look whether the class is there. */
export function standIn(name: string, load: () => new () => object): object {
  // A bound function is a constructor with no `prototype` of its own, which a proxy could not replace.
  const blank = Object.defineProperty(class {}.bind(null), 'name', { value: name });
  const real = (): new () => object => {
    const type = load();
    Reflect.set(type.prototype, 'constructor', proxy);
    return type;
  };
  const hasInstance = (value: unknown): boolean =>
    Reflect.get(Object(value), Symbol.toStringTag)?.replace(/^Intl\./, '') === name && value instanceof load();
  const proxy: object = new Proxy(blank, {
    construct: (_, args, target) => Reflect.construct(real(), args, target === proxy ? load() : target),
    get(_, key, receiver): unknown {
      if (key === Symbol.hasInstance && receiver === proxy) return hasInstance;
      return Reflect.get(key === 'prototype' || key === 'from' ? real() : blank, key);
    },
  });
  return proxy;
}
