/** The globals of this folder, of `intl/` and of the timers. All but the timers are loaded when first used. */

import { current, ORIGIN } from '../dom/current';
import { fail, toCallback } from '../idl/convert';
import { words } from '../idl/interface';
import { defineGlobals, defineLazy, lazyGlobals, loadModule } from '../idl/lazy';
import { installIntl } from '../intl/install';
import { reportError, uncaught } from '../loop/callbacks';
import { cancelTimer, startTimer } from '../loop/tasks';
import { native } from '../native';
import type * as history from './history';
import { missingApiOf, noteMissing } from './missing';
import type * as pinned from './pinned';
import { makeRepeatable, VirtualDate } from './repeatable';
import type * as storage from './storage';
import type * as streams from './streams';
import { type Dialog, tab } from './tab';

type Callback = (...args: unknown[]) => unknown;

const LAZY = {
  'web/abort.ts': 'AbortController AbortSignal',
  'web/clipboard.ts': 'Clipboard ClipboardItem',
  'web/clone.ts': 'structuredClone',
  'web/console.ts': 'console',
  'web/crypto.ts': 'crypto Crypto SubtleCrypto',
  'web/data-transfer.ts': 'DataTransfer DataTransferItem DataTransferItemList',
  'web/encoding.ts': 'TextDecoder TextEncoder',
  'web/events.ts': 'ClipboardEvent CloseEvent PageTransitionEvent ProgressEvent StorageEvent',
  'web/fetch/event-source.ts': 'EventSource',
  'web/fetch/fetch.ts': 'fetch',
  'web/fetch/headers.ts': 'Headers',
  'web/fetch/request.ts': 'Request',
  'web/fetch/response.ts': 'Response',
  'web/fetch/xhr.ts': 'XMLHttpRequest XMLHttpRequestEventTarget XMLHttpRequestUpload',
  'web/files/blob.ts': 'Blob File',
  'web/files/reader.ts': 'FileReader',
  'web/history.ts': 'history History Location',
  'web/messages.ts': 'BroadcastChannel MessageChannel MessagePort postMessage',
  'web/navigator.ts': 'navigator Navigator',
  'web/performance.ts': `performance Performance PerformanceEntry PerformanceMark PerformanceMeasure
    PerformanceNavigationTiming PerformanceObserver`,
  'web/search-params.ts': 'URLSearchParams',
  'web/services.ts': 'ApplicationServices',
  'web/storage.ts': 'Storage',
  'web/streams.ts': 'TextDecoderStream TextEncoderStream',
  'web/url.ts': 'URL',
  'web/websocket.ts': 'WebSocket',
  'web/xpath.ts': 'XPathEvaluator XPathExpression XPathResult',
};

const STREAMS = `ByteLengthQueuingStrategy CountQueuingStrategy ReadableByteStreamController ReadableStream
  ReadableStreamBYOBReader ReadableStreamBYOBRequest ReadableStreamDefaultController ReadableStreamDefaultReader
  TransformStream TransformStreamDefaultController WritableStream WritableStreamDefaultController
  WritableStreamDefaultWriter`;

function streamClass(name: string): object {
  const load = (): new () => object => Reflect.get(loadModule<typeof streams>('web/streams.ts').streams(), name);
  return loadModule<typeof pinned>('web/pinned.ts').standIn(name, load);
}

function timer(repeat: boolean): Callback {
  return (handler, timeout, ...args) => {
    const run = typeof handler === 'function' ? () => handler.apply(globalThis, args) : () => (0, eval)(`${handler}`);
    return startTimer(run, timeout, repeat);
  };
}

function dialog(type: Dialog['type']): Callback {
  return (message = '', defaultValue = '') => {
    const answer = tab.answerDialog?.({ type, message: `${message}`, defaultValue: `${defaultValue}` });
    if (answer) return answer.value;
    noteMissing(`window.${type} (answer it with ui.onDialog)`);
    fail('NotSupportedError', `window.${type} is not supported without an answer from ui.onDialog: ${message}`);
  };
}

const unsupported = (name: string) => (): never =>
  fail('NotSupportedError', `${noteMissing(name)} is not supported by this host`);

const resolved = Promise.resolve();

export function installWebGlobals(): void {
  current.href = tab.entries[tab.position].href;
  uncaught.missingApiOf = missingApiOf;
  makeRepeatable();
  defineGlobals({
    Date: VirtualDate,
    setTimeout: timer(false),
    setInterval: timer(true),
    clearTimeout: cancelTimer,
    clearInterval: cancelTimer,
    requestIdleCallback: (callback: Callback): number =>
      startTimer(() => callback({ didTimeout: false, timeRemaining: () => 50 }), 1, false),
    cancelIdleCallback: cancelTimer,
    queueMicrotask(callback: Callback): void {
      toCallback(callback);
      resolved.then(() => void callback()).catch(reportError);
    },
    reportError,
    alert: dialog('alert'),
    confirm: dialog('confirm'),
    prompt: dialog('prompt'),
    open: unsupported('window.open'),
    print: unsupported('window.print'),
    origin: ORIGIN,
    isSecureContext: true,
    crossOriginIsolated: false,
    // Bundlers replace this expression, so packages read it without checking that they run in Node.
    process: { env: { NODE_ENV: native.mode } },
  });
  lazyGlobals(LAZY);
  for (const name of words(STREAMS)) defineLazy(globalThis, name, () => streamClass(name));
  for (const area of ['localStorage', 'sessionStorage'] as const) {
    defineLazy(globalThis, area, () => loadModule<typeof storage>('web/storage.ts').createStorage(tab[area]));
  }
  Object.defineProperty(globalThis, 'location', {
    get: () => loadModule<typeof history>('web/history.ts').location,
    set: (url) => loadModule<typeof history>('web/history.ts').navigate(url, false),
    enumerable: true,
    configurable: true,
  });
  installIntl();
}
