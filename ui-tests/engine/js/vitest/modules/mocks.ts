/** `vi.mock` and its relatives. Vitest's Vite plugin has hoisted the calls, and its `mockObject` makes automocks. */

import { wait } from '../node/timers';
import type { Target } from '../protocol';
import { parseStack } from '../tasks';
import { ask, job } from '../worker';
import { isObject, type Namespace, newNamespace } from './namespace';
import { fromVitest, vitestApi } from './own';
import { fileOf, forgetSources, type Importer, importTarget, interception, resolve } from './sources';
import { sourceIds, sourcesSettled } from './sources';

type Factory = (importOriginal: () => Promise<Namespace>) => unknown;
type Recipe = Factory | { spy?: boolean } | undefined;

interface Mock {
  specifier: string;
  target: Target;
  declaredIn: string;
  recipe: Recipe;
  /** The file in `__mocks__`. */
  redirect: string | null;
  exports?: Promise<Namespace>;
  isRunning?: boolean;
}

const mocks = new Map<string, Mock>();
const keyOf = (mock: Mock): string => `mock:${mock.target.id}`;

/** The source that is calling `vi`. */
function caller(): string {
  const frames = parseStack(new Error().stack ?? '');
  return frames.find((frame) => sourceIds.has(fileOf(frame.file)))?.file ?? job.assignment.path;
}

function mockObject(object: unknown, into: object | undefined, type: string): unknown {
  const options = {
    type,
    globalConstructors: { Object, Function, RegExp, Array, Map },
    spyOn: (vitestApi().vi as Namespace).spyOn,
    // Since Vitest 4.
    get createMockInstance(): unknown {
      return fromVitest('createMockInstance');
    },
  };
  return fromVitest<(...args: unknown[]) => unknown>('mockObject')(options, object, into);
}

/** Reading an export that the factory left out is an error, as in Vitest. */
function strictly(exports: Namespace, specifier: string): Namespace {
  return new Proxy(exports, {
    get(target, name) {
      if (name in target || typeof name === 'symbol' || name === 'then' || name === '__esModule') return target[name];
      throw new Error(
        `[vitest] No "${name}" export is defined on the "${specifier}" mock. Did you forget to return it from "vi.mock"?`,
      );
    },
  });
}

async function make(mock: Mock, { id, chain, source }: Importer): Promise<Namespace> {
  const { recipe, target, specifier } = mock;
  const original = (): Promise<Namespace> => importTarget(target, { id, chain: [...chain, keyOf(mock)], source });
  if (typeof recipe !== 'function') {
    return mockObject(await original(), newNamespace(), recipe?.spy ? 'autospy' : 'automock') as Namespace;
  }
  let exports: unknown;
  mock.isRunning = true;
  try {
    exports = await recipe(original);
  } catch (cause) {
    const hint = 'A "vi.mock" factory is hoisted to the top of the file, so it cannot use top-level variables.';
    throw new Error(`[vitest] There was an error when mocking a module. ${hint}`, { cause });
  } finally {
    mock.isRunning = false;
  }
  if (isObject(exports) && typeof exports === 'object' && !Array.isArray(exports)) return strictly(exports, specifier);
  throw new TypeError(`[vitest] vi.mock("${specifier}", factory?: () => unknown) is not returning an object.`);
}

const runningFactories = (id: string): string[] =>
  [...mocks.values()].filter((mock) => mock.isRunning && mock.declaredIn === id).map(keyOf);

function importMocked(target: Target, importer: Importer): Promise<Namespace> | undefined {
  if (mocks.size === 0) return undefined;
  // What a factory imports gets the real module, or it would wait for itself.
  const running = runningFactories(importer.id);
  const inside = running.length > 0 ? { ...importer, chain: [...importer.chain, ...running] } : importer;
  const mock = mocks.get(target.id);
  if (!mock || inside.chain.includes(mock.redirect ?? keyOf(mock))) {
    return inside === importer ? undefined : importTarget(target, inside);
  }
  if (mock.redirect) return importTarget({ kind: 'source', id: mock.redirect }, inside);
  return (mock.exports ??= make(mock, inside));
}

function pathOf(path: unknown, method: string): string {
  if (typeof path === 'string') return path;
  throw new TypeError(`vi.${method}() expects a string path, but received a ${typeof path}`);
}

function mockOf(specifier: string, recipe: Recipe): Mock {
  const declaredIn = caller();
  const target = resolve(specifier, declaredIn);
  const isAutomatic = typeof recipe !== 'function' && !recipe?.spy;
  return { specifier, target, declaredIn, recipe, redirect: isAutomatic ? ask('redirect', target, specifier) : null };
}

function mock(path: unknown, recipe: Recipe): object {
  const made = mockOf(pathOf(path, 'mock'), recipe);
  mocks.set(made.target.id, made);
  return { [Reflect.get(Symbol, 'dispose')]: () => mocks.delete(made.target.id) };
}

function unmock(path: unknown): void {
  mocks.delete(resolve(pathOf(path, 'unmock'), caller()).id);
}

async function importActual(path: string): Promise<Namespace> {
  const id = caller();
  const running = [...mocks.values()].filter((mock) => mock.isRunning).map(keyOf);
  return importTarget(resolve(path, id), { id, chain: [id, ...running] });
}

async function importMock(path: string): Promise<Namespace> {
  const fresh = mockOf(path, undefined);
  const mock = mocks.get(fresh.target.id) ?? fresh;
  const importer = { id: fresh.declaredIn, chain: [] };
  if (mock.redirect) return importTarget({ kind: 'source', id: mock.redirect }, importer);
  return (mock.exports ??= make(mock, importer));
}

/** Vitest's own versions of these find their caller in a stack trace of V8's, and work on its module cache. */
export function installMocks(): void {
  const vi = vitestApi().vi as object;
  interception.mocked = importMocked;
  Object.assign(vi, { mock, doMock: mock, unmock, doUnmock: unmock, importActual, importMock });
  Object.assign(vi, {
    resetModules(): object {
      forgetSources();
      return vi;
    },
    async dynamicImportSettled(): Promise<void> {
      do await wait(0);
      while (await sourcesSettled());
    },
  });
  const mocker = { mockObject: (object: unknown, into?: object, type = 'automock') => mockObject(object, into, type) };
  Object.defineProperty(globalThis, '__vitest_mocker__', { value: mocker });
}
