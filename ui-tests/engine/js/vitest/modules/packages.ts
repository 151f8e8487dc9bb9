/**
 * Loads the files of packages as Node does: at once, each one once, and out of reach of `vi.mock`.
 *
 * Finding and compiling a file leaves no state that a test could see, so a worker does that before it forks. Files
 * only run after the fork.
 */

import { builtin, isBuiltin } from '../node/builtins';
import { dirname, fileUrl, pathOfUrl } from '../node/paths';
import { type Body, type Condition, job, needsNode, type Use, worker } from '../worker';
import { HTTP_INTERCEPTOR, idleInterceptor, INTERCEPTORS, isInterceptor, WEB_INTERCEPTOR } from './msw';
import { exportAll, type Namespace, namespaceOfCommonJs, newNamespace, withInterop } from './namespace';

interface Instance {
  module: { exports: unknown };
  /** An ES module has this from the start, and any other once it has been imported. */
  namespace?: Namespace;
  loaded?: boolean;
}

const STYLE = /\.(css|scss|sass|less|styl)$/;
const ASSET = /\.(a?png|jpe?g|gif|svg|ico|webp|avif|mp[34]|webm|ogg|wav|woff2?|eot|ttf|otf|pdf|txt)$/;
const isCode = (path: string): boolean =>
  !/^node:|\.(json|node|wasm)$/.test(path) && !STYLE.test(path) && !ASSET.test(path);

const paths = new Map<string, string | undefined>();
const compiled = new Map<string, { isModule: boolean; body: Body }>();
const instances = new Map<string, Instance>();

/** What this process had to find itself. */
export const newUses: Use[] = [];
/** Modules that the host answers itself, by name. */
export const replacements = new Map<string, () => Namespace>();

function find(use: Use): string | undefined {
  const key = `${use.fromDir}\n${use.specifier}\n${use.condition}${use.browser}`;
  if (!paths.has(key)) {
    paths.set(key, worker.resolvePackage(use.fromDir, use.specifier, use.condition, use.browser));
    newUses.push(use);
  }
  return paths.get(key);
}

function compile(path: string): { isModule: boolean; body: Body } {
  if (!compiled.has(path)) compiled.set(path, worker.compilePackage(path));
  return compiled.get(path)!;
}

export function preload(uses: Use[]): void {
  for (const use of uses) {
    const path = find(use);
    try {
      if (path && isCode(path)) compile(path);
    } catch {
      // The test file that loads it gets the error.
    }
  }
  newUses.length = 0;
}

const inBrowser = (): boolean => job.assignment.environment === 'browser';

function findFrom(importer: string, specifier: string, condition: Condition): string | undefined {
  const use = { fromDir: dirname(importer), specifier: pathOfUrl(specifier), condition, browser: inBrowser() };
  const isForSockets = isInterceptor(specifier) && find({ ...use, specifier: WEB_INTERCEPTOR });
  return find(isForSockets ? { ...use, browser: true } : use);
}

export function findsPackage(importer: string, specifier: string): boolean {
  return findFrom(importer, specifier, 'import') !== undefined;
}

export function resolvePackage(importer: string, specifier: string, condition: Condition): string {
  const path = findFrom(importer, specifier, condition);
  if (path !== undefined) return path;
  const code = condition === 'require' ? 'MODULE_NOT_FOUND' : 'ERR_MODULE_NOT_FOUND';
  throw Object.assign(new Error(`Cannot find module '${specifier}' imported from ${importer}`), { code });
}

function runCode(path: string, instance: Instance): void {
  let file: ReturnType<typeof compile>;
  try {
    file = compile(path);
  } catch (error) {
    needsNode(`${path}, which QuickJS cannot compile (${(error as Error).message}),`);
  }
  const { module } = instance;
  if (!file.isModule) {
    return void file.body.call(module.exports, module.exports, createRequire(path), module, path, dirname(path));
  }
  const namespace = (module.exports = instance.namespace = newNamespace());
  const load = (specifier: string): Namespace => importPackage(path, specifier);
  const env = inBrowser() ? job.assignment.config.env : undefined;
  const meta = { url: fileUrl(path), filename: path, dirname: dirname(path), env };
  const loadLater = async (specifier: unknown): Promise<Namespace> => load(String(await specifier));
  const { defineProperty } = Object;
  file.body.call(undefined, namespace, defineProperty, load, loadLater, exportAll.bind(null, namespace), meta);
  // As in Node, an ES module's exports cannot be spied on.
  Object.seal(namespace);
}

function instanceOf(path: string): Instance {
  const known = instances.get(path);
  if (known) return known;
  const instance: Instance = { module: { exports: {} } };
  instances.set(path, instance);
  try {
    if (path.startsWith('node:')) instance.module.exports = builtin(path);
    else if (path.endsWith('.json')) instance.module.exports = JSON.parse(worker.readFile(path));
    else if (STYLE.test(path)) instance.module.exports = '';
    else if (ASSET.test(path)) instance.module.exports = path;
    else if (!isCode(path)) needsNode(path);
    else if (path) runCode(path, instance);
  } catch (error) {
    instances.delete(path);
    throw error;
  }
  instance.loaded = true;
  return instance;
}

const builtinNamespaces = new Map<string, Namespace>();

export function importBuiltin(name: string): Namespace {
  if (!builtinNamespaces.has(name)) builtinNamespaces.set(name, namespaceOfCommonJs(builtin(name)));
  return builtinNamespaces.get(name)!;
}

/** `import`, from a file of a package. */
export function importPackage(importer: string, specifier: string): Namespace {
  if (replacements.has(specifier)) return replacements.get(specifier)!();
  if (isBuiltin(specifier)) return importBuiltin(specifier);
  if (specifier === HTTP_INTERCEPTOR && findsPackage(importer, WEB_INTERCEPTOR)) {
    return idleInterceptor(importPackage(importer, INTERCEPTORS));
  }
  const instance = instanceOf(resolvePackage(importer, specifier, 'import'));
  if (instance.namespace) return instance.namespace;
  const plain = namespaceOfCommonJs(instance.module.exports);
  // A bundler, unlike Node, honours `__esModule`.
  const namespace = inBrowser() ? withInterop(plain) : plain;
  if (instance.loaded) instance.namespace = namespace;
  return namespace;
}

export function createRequire(importer: string): (specifier: string) => unknown {
  const resolve = (specifier: string): string =>
    isBuiltin(specifier) ? specifier : resolvePackage(importer, specifier, 'require');
  const require = (specifier: string): unknown => {
    if (isBuiltin(specifier)) return builtin(specifier);
    const { module, namespace } = instanceOf(resolve(specifier));
    if (!namespace || module.exports !== namespace || !('default' in namespace)) return module.exports;
    if (Reflect.get(namespace, Symbol.toStringTag) !== 'Module') return module.exports;
    return Object.defineProperties({ __esModule: true }, Object.getOwnPropertyDescriptors(namespace));
  };
  return Object.assign(require, { resolve, cache: {}, extensions: {} });
}
