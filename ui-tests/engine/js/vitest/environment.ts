/** Makes the global object what a test expects of its environment: jsdom, happy-dom, Node or a browser. */

import { deliverMediaChanges, setViewport } from '../cssom/media';
import { current } from '../dom/current';
import { defineGlobals } from '../idl/lazy';
import { finishLoading } from '../loader/page';
import { clock } from '../loop/tasks';
import { calendar } from '../web/repeatable';
import { tab } from '../web/tab';
import { URL } from '../web/url';
import { automation } from './automation';
import { endBusyWaits } from './busy-waits';
import { createConsole } from './console';
import { actLikeJsdom, allowMotion } from './like-jsdom';
import { type Namespace } from './modules/namespace';
import { createRequire, replacements } from './modules/packages';
import { Buffer } from './node/buffer';
import { builtin, keepWebExports, loader } from './node/builtins';
import { process, startProcess } from './node/process';
import { nodeTimers } from './node/timers';
import { catchUnhandled, unhandled } from './unhandled';
import { job, needsNode } from './worker';

const ENVIRONMENTS = ['jsdom', 'happy-dom', 'node', 'browser'];

function goTo(url: string): void {
  current.href = tab.entries[tab.position].href = new URL(url).href;
}

/** What Vite's code for a style sheet imports. */
function viteClient(): Namespace {
  const { document } = current;
  const sheets = new Map<string, ReturnType<typeof document.createElement>>();
  const nothing = (): void => {};
  const hot = { accept: nothing, prune: nothing, dispose: nothing, decline: nothing, invalidate: nothing, on: nothing };
  return {
    injectQuery: (id: string): string => id,
    createHotContext: (): object => ({ ...hot, send: nothing, data: {} }),
    updateStyle(id: string, css: string): void {
      if (job.assignment.environment === 'node') return;
      if (!sheets.has(id)) {
        const style = document.createElement('style');
        style.setAttribute('type', 'text/css');
        style.setAttribute('data-vite-dev-id', id);
        sheets.set(id, document.head!.appendChild(style));
      }
      sheets.get(id)!.textContent = css;
    },
    removeStyle: (id: string): void => sheets.get(id)?.remove(),
  };
}

/** The part of happy-dom's own API that has a meaning here. */
function happyDom(): object {
  const known = {
    setViewport({ width = current.viewport.width, height = current.viewport.height, devicePixelRatio = 1 }): void {
      setViewport({ width, height, scale: devicePixelRatio });
      deliverMediaChanges();
    },
    setURL: goTo,
  };
  const get = (_: object, name: string | symbol): unknown =>
    typeof name === 'symbol' || name === 'then'
      ? undefined
      : (Reflect.get(known, name) ?? needsNode(`happyDOM.${name}`));
  return new Proxy(known, { get });
}

/** A global that the host lacks. A package may look whether it exists, and using it hands the file to Node. */
function onlyInNode(name: string): object {
  const member = function (): never {
    needsNode(name);
  };
  return new Proxy({}, { get: (_, key) => (typeof key === 'symbol' || key === 'then' ? undefined : member) });
}

/** Code that needs a DOM has to fail here as it does in Node. */
function removeDom(): void {
  const kept = new Set(job.assignment.nodeGlobals);
  Object.setPrototypeOf(globalThis, Object.prototype);
  for (const name of Object.getOwnPropertyNames(globalThis)) {
    if (!kept.has(name)) Reflect.deleteProperty(globalThis, name);
  }
}

export function setUpEnvironment(): void {
  const { environment, url, viewport, config } = job.assignment;
  if (!ENVIRONMENTS.includes(environment)) needsNode(`the environment "${environment}"`);
  if (config.runner) needsNode('the option `runner`');
  if (config.snapshotEnvironment) needsNode('the option `snapshotEnvironment`');

  goTo(url);
  calendar.epochMs = job.assignment.startedUnixMs - clock.now;
  tab.randomState = job.assignment.seed;
  tab.locale = job.assignment.locale;
  setViewport({ ...viewport, scale: 1 });
  finishLoading();
  keepWebExports();
  catchUnhandled(environment);
  endBusyWaits();
  if (environment !== 'browser') actLikeJsdom();
  allowMotion(environment === 'browser' || job.assignment.allCss);
  if (environment === 'node') removeDom();
  if (environment === 'happy-dom') defineGlobals({ happyDOM: happyDom() });

  startProcess();
  unhandled.offer = (kind, error) => process.emit(kind, error);
  loader.createRequire = createRequire;
  defineGlobals({ process, console: createConsole() });
  if (environment !== 'browser') defineGlobals({ global: globalThis, Buffer, ...nodeTimers });
  if (!('WebAssembly' in globalThis)) defineGlobals({ WebAssembly: onlyInNode('WebAssembly') });
  // Vitest's fake timers would patch these modules too.
  const required = { util: builtin('util'), timers: builtin('timers') };
  defineGlobals({ __vitest_environment__: environment, __vitest_required__: required });
  Object.assign(globalThis, config.defines);
  const client = viteClient();
  replacements.set('@vite/client', () => client);
  replacements.set('\0@timetrial/test', automation.testApi);
}
