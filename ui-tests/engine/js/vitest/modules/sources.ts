/** Runs the project's own files, which Vite has turned into the bodies of async functions. */

import { dirname, fileUrl } from '../node/paths';
import { metaEnv } from '../node/process';
import type { Target } from '../protocol';
import { ask, job, worker } from '../worker';
import { exportAll, exportName, isObject, type Namespace, newNamespace, withInterop } from './namespace';
import { vitestApi } from './own';
import { createRequire, importBuiltin, importPackage, replacements } from './packages';

interface Source {
  exports: Namespace;
  done: Promise<unknown>;
  finished: boolean;
  /** The sources whose evaluation this one is waiting for. */
  awaits: Set<Source>;
}

/** Who asks for a module. */
export interface Importer {
  id: string;
  /** The modules and mocks whose loading led here. */
  chain: string[];
  source?: Source;
}

/** Where `vi.mock` steps in. It gives undefined for a module that is not mocked. */
export const interception = {
  mocked: (() => undefined) as (target: Target, importer: Importer) => Promise<Namespace> | undefined,
};

const PARAMETERS = `__vite_ssr_exports__, __vite_ssr_import_meta__, __vite_ssr_import__, __vite_ssr_dynamic_import__,
  __vite_ssr_exportAll__, __vite_ssr_exportName__, __filename, __dirname, module, exports, require`.replace('\n', '');

/** The file that stands for `vitest/browser` outside browser mode, and only throws. */
const BROWSER_CONTEXT = /\/@?vitest\/browser\/context\.js$/;

const sources = new Map<string, Source>();
const loading = new Set<Promise<unknown>>();
/** Every source that has been asked for, for `--watch`. */
export const sourceIds = new Set<string>();

export const fileOf = (id: string): string => id.split('?')[0];

/** `module` and `exports`, for a source that is written as CommonJS. */
function commonJsOver(namespace: Namespace): { exports: unknown } {
  let value: unknown = new Proxy({} as Namespace, {
    set(target, name, item) {
      if (!('default' in namespace)) exportName(namespace, 'default', () => value);
      if (typeof name === 'string') exportName(namespace, name, () => target[name]);
      return Reflect.set(target, name, item);
    },
  });
  return {
    get exports(): unknown {
      return value;
    },
    set exports(replacement: unknown) {
      value = replacement;
      exportAll(namespace, replacement);
      exportName(namespace, 'default', () => replacement);
    },
  };
}

async function evaluate(importer: Importer, exports: Namespace): Promise<void> {
  const { id } = importer;
  const code = `return async function (${PARAMETERS}) { 'use strict'; {\n${ask('transform', id)}\n} }`;
  const file = fileOf(id);
  const vitest = file === job.assignment.path ? vitestApi() : undefined;
  const meta = { url: fileUrl(file), filename: file, dirname: dirname(file), env: metaEnv, vitest };
  const load = (specifier: unknown): Promise<Namespace> => importFrom(importer, String(specifier));
  const module = commonJsOver(exports);
  const exporters = [exportAll.bind(null, exports), exportName.bind(null, exports)];
  const commonJs = [file, dirname(file), module, module.exports, createRequire(file)];
  await worker.compileSource(id, code).call(undefined, exports, meta, load, load, ...exporters, ...commonJs);
}

function isWaitingFor(source: Source, other: Source, seen = new Set<Source>()): boolean {
  if (source === other) return true;
  if (seen.has(source)) return false;
  seen.add(source);
  return [...source.awaits].some((next) => isWaitingFor(next, other, seen));
}

function start(id: string, chain: string[]): Source {
  const source: Source = { exports: newNamespace(), done: Promise.resolve(), finished: false, awaits: new Set() };
  sources.set(id, source);
  sourceIds.add(fileOf(id));
  // The importer has to be seen waiting before the first line runs.
  source.done = source.done.then(() => evaluate({ id, chain: [...chain, id], source }, source.exports));
  const settled = source.done.then(
    () => (source.finished = true),
    () => {},
  );
  loading.add(settled);
  void settled.then(() => loading.delete(settled));
  return source;
}

async function importSource(id: string, importer: Importer): Promise<Namespace> {
  const source = sources.get(id) ?? start(id, importer.chain);
  // In a cycle a module gets the exports that exist so far.
  if (source.finished || (importer.source && isWaitingFor(source, importer.source))) return source.exports;
  importer.source?.awaits.add(source);
  try {
    await source.done;
  } finally {
    importer.source?.awaits.delete(source);
  }
  return source.exports;
}

function importExternal({ id, written }: Target, importer: Importer): Namespace {
  const namespace = written ? importPackage(written.importer, written.specifier) : importPackage(importer.id, id);
  const isPlain = id.endsWith('.mjs') || job.assignment.config.deps?.interopDefault === false;
  return isPlain || !isObject(namespace.default) ? namespace : withInterop(namespace);
}

/** Loads the module itself, whether it is mocked or not. */
export async function importTarget(target: Target, importer: Importer): Promise<Namespace> {
  const replacement =
    replacements.get(target.id) ?? replacements.get(BROWSER_CONTEXT.test(target.id) ? 'vitest/browser' : '');
  if (replacement) return replacement();
  switch (target.kind) {
    case 'source':
      return importSource(target.id, importer);
    case 'package':
      return importExternal(target, importer);
    case 'builtin':
      return importBuiltin(target.id);
    case 'missing':
      throw new Error(`Cannot find module '${target.id}' imported from ${importer.id}`);
  }
}

const targets = new Map<string, Target>();

export function resolve(specifier: string, importer: string): Target {
  const key = specifier.startsWith('/') ? specifier : `${specifier}\n${importer}`;
  if (!targets.has(key)) targets.set(key, ask('resolve', specifier, importer));
  return targets.get(key)!;
}

export async function importFrom(importer: Importer, specifier: string): Promise<Namespace> {
  const target = resolve(specifier, importer.id);
  return interception.mocked(target, importer) ?? importTarget(target, importer);
}

/** Loads a file that the configuration names. Vite transforms it wherever it lies. */
export function importFile(path: string): Promise<Namespace> {
  return importSource(path, { id: path, chain: [] });
}

/** `vi.resetModules`. */
export function forgetSources(): void {
  sources.clear();
}

export function forgetSource(id: string): void {
  sources.delete(id);
}

/** Settles when the sources that are loading now have finished. Gives whether there were any. */
export async function sourcesSettled(): Promise<boolean> {
  return (await Promise.all(loading)).length > 0;
}
