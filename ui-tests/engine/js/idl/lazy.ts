/** Loads parts of the host when a page first uses them, so that the rest cost nothing at start-up. */

import { native } from '../native';
import { type Interface, words } from './interface';

const loaded = new Map<string, unknown>();

/** Evaluates a module, named by its path below `js/`. Never call it while a module that it imports is evaluating. */
export function loadModule<Exports = Record<string, unknown>>(path: string): Exports {
  if (!loaded.has(path)) loaded.set(path, (native.load(`timetrial:/${path}`) as { namespace: object }).namespace);
  return loaded.get(path) as Exports;
}

function settle(holder: object, name: string, value: unknown, enumerable: boolean): void {
  Reflect.defineProperty(holder, name, { value, writable: true, enumerable, configurable: true });
}

/** Defines a writable property whose value is made when it is first read. */
export function defineLazy(target: object, name: string, make: () => unknown, enumerable = false): void {
  Object.defineProperty(target, name, {
    get(): unknown {
      const value = make();
      settle(target, name, value, enumerable);
      return value;
    },
    set(this: object | undefined, value: unknown): void {
      settle(this ?? target, name, value, enumerable);
    },
    enumerable,
    configurable: true,
  });
}

/** Defines globals that exist already. */
export function defineGlobals(values: Record<string, unknown>): void {
  for (const name in values) {
    Object.defineProperty(globalThis, name, { value: values[name], writable: true, configurable: true });
  }
}

/** Makes exports of modules globals: `lazyGlobals({ 'web/url.ts': 'URL URLSearchParams' })`. */
export function lazyGlobals(modules: Record<string, string>): void {
  for (const path in modules) {
    for (const name of words(modules[path])) defineLazy(globalThis, name, () => loadModule(path)[name]);
  }
}

/** Gives an interface methods that a module exports as functions of `this`. */
export function lazyMethods(type: Interface, path: string, names: string): void {
  for (const name of words(names)) defineLazy(type.prototype, name, () => loadModule(path)[name], true);
}
