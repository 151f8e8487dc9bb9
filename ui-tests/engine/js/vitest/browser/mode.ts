/**
 * Vitest's browser mode. `page`, the locators and `expect.element` are those of the project's `@vitest/browser`. The
 * commands that they would send to Playwright are carried out by the host.
 */

import { setViewport } from '../../cssom/media';
import { current } from '../../dom/current';
import { defineGlobals } from '../../idl/lazy';
import type { Namespace } from '../modules/namespace';
import { importPackage, replacements, resolvePackage } from '../modules/packages';
import { dirname } from '../node/paths';
import { wait } from '../node/timers';
import { parseStack } from '../tasks';
import { job, needsNode } from '../worker';
import { commands } from './commands';
import { FRAME_MS, selectors } from './targets';

/** Where Vitest's browser packages are: the one with `page`, and the file with Playwright's locators. */
function findPackages(): { browser: string; locators: string } {
  const folderOf = (from: string, name: string): string | undefined => {
    try {
      return dirname(resolvePackage(`${from}/package.json`, `${name}/package.json`, 'import'));
    } catch {
      return undefined;
    }
  };
  const { root, vitestDir } = job.assignment;
  // Since Vitest 4 each provider has a package of its own.
  const provider = folderOf(root, '@vitest/browser-playwright') ?? folderOf(vitestDir, '@vitest/browser-playwright');
  const browser = folderOf(provider ?? root, '@vitest/browser') ?? needsNode('browser mode without @vitest/browser');
  return { browser, locators: provider ? `${provider}/dist/locators.js` : `${browser}/dist/locators/playwright.js` };
}

function load(file: string): Namespace {
  try {
    resolvePackage(file, file, 'import');
  } catch {
    needsNode('browser mode with this version of Vitest, or with another provider than Playwright,');
  }
  return importPackage(file, file);
}

/** Since Vitest 5 a selector comes in an object, beside the code of its locator. */
function withSelectors(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withSelectors);
  if (!(value instanceof Object)) return value;
  if ('selector' in value && 'locator' in value) return value.selector;
  return 'element' in value ? { ...value, element: withSelectors(value.element) } : value;
}

async function triggerCommand(name: string, args: unknown[], source?: Error): Promise<unknown> {
  const command = Reflect.get(commands, name.replace(/^__vitest_/, '')) ?? needsNode(`the browser command ${name}`);
  try {
    return await command(...args.map(withSelectors));
  } catch (error) {
    // The stack of the test's own call says where it was.
    throw Object.assign(error as Error, source && { stack: source.stack });
  }
}

async function viewport(width: number, height: number): Promise<void> {
  setViewport({ width, height, scale: 1 });
  await wait(FRAME_MS);
}

/** What Vitest's server generates as `vitest/browser`. */
function contextModule(context: Namespace): Namespace {
  const { config, process } = job.assignment;
  const names = ['readFile', 'writeFile', 'removeFile', ...job.assignment.commands];
  const own = Object.fromEntries(names.map((name) => [name, (...args: unknown[]) => triggerCommand(name, args)]));
  const about = { platform: process.platform, version: `v${process.versions.node}`, provider: 'playwright' };
  Object.assign(context.page as object, { viewport });
  return {
    ...context,
    server: { ...about, browser: config.browser.name, commands: own, config },
    commands: own,
    userEvent: (context.createUserEvent as () => unknown)(),
    cdp: (): never => needsNode("Chromium's DevTools protocol"),
  };
}

/** Locators scale a position by the frame that Vitest shows tests in, which Vitest 4 looks for in the parent window. */
function provideParentWindow(): void {
  const frame = { parentElement: { getAttribute: (): string => '1' } };
  const querySelector = (selector: string): unknown =>
    selector === 'iframe[data-vitest]' ? frame : current.document.querySelector(selector);
  const override = <T extends object>(target: T, name: string, value: unknown): T =>
    new Proxy(target, { get: (_, key) => (key === name ? value : Reflect.get(target, key)) });
  defineGlobals({
    parent: override(globalThis, 'document', override(current.document, 'querySelector', querySelector)),
  });
}

/** Vitest 5 asks for that frame itself. Any other code must see none, or it would climb out of the page without end. */
function provideFrameElement(browserPackage: string): void {
  const frame = current.document.createElement('iframe');
  const get = (): unknown => {
    const caller = parseStack(new Error().stack ?? '').find(({ file }) => file.startsWith('/'));
    return caller?.file.startsWith(`${browserPackage}/`) ? frame : null;
  };
  Object.defineProperty(globalThis, 'frameElement', { get, configurable: true });
}

export function start(runner: Record<string, unknown>): void {
  const { browser, locators } = findPackages();
  const { config } = job.assignment;
  const state = { config, runner, provider: 'playwright', sessionId: 'host', commands: { triggerCommand } };
  // Vite's plugins for browser mode wrap each `import()`, so that Vitest's mocker can go first.
  const wrapDynamicImport = (load: (specifier: unknown) => unknown, specifier: unknown): unknown => load(specifier);
  const extras = { wrapDynamicImport, activeTraceTaskIds: new Set(), browserTraceAttempts: new Map() };
  defineGlobals({ __vitest_browser_runner__: { ...state, ...extras }, __vitest_browser__: true });
  provideParentWindow();
  provideFrameElement(browser);

  const context = contextModule(load(`${browser}/dist/context.js`));
  for (const name of ['vitest/browser', '@vitest/browser/context']) replacements.set(name, () => context);
  load(locators);
  const shared = locators.startsWith(`${browser}/`) ? 'locators/index.js' : 'locators.js';
  Object.assign(selectors, { engine: load(`${browser}/dist/${shared}`).selectorEngine });
  load(`${browser}/dist/expect-element.js`);

  const beforeTry = runner.onBeforeTryTask as (...args: unknown[]) => unknown;
  runner.onBeforeTryTask = async (...args: unknown[]): Promise<void> => {
    await (context.userEvent as { cleanup(): Promise<void> }).cleanup();
    await beforeTry.apply(runner, args);
  };
}
