/**
 * Names the parts of the web platform that the host lacks. They are left undefined, so that libraries can detect
 * that and fall back, and QuickJS then says no more than "not a function".
 */

import { type Interface, words } from '../idl/interface';
import { native } from '../native';
import { tab } from './tab';

declare module '../native' {
  interface Natives {
    /** An empty object that remembers each name that is looked for in it and not found, and all such names so far. */
    newWatcher(): object;
    missedNames(): unknown[];
  }
}

const MEMBERS: Record<string, string> = {
  Element: 'requestFullscreen requestPointerLock computedStyleMap',
  HTMLCanvasElement: 'toDataURL toBlob transferControlToOffscreen',
  Document: 'queryCommandState queryCommandValue startViewTransition caretRangeFromPoint exitFullscreen',
  Navigator: 'geolocation mediaDevices permissions serviceWorker share locks credentials vibrate getBattery',
  SubtleCrypto: 'encrypt decrypt sign verify generateKey importKey exportKey deriveKey deriveBits wrapKey unwrapKey',
  CSS: 'registerProperty',
  window: `Worker SharedWorker indexedDB caches WebAssembly OffscreenCanvas ImageData createImageBitmap
    AudioContext MediaRecorder RTCPeerConnection Notification speechSynthesis CompressionStream DecompressionStream
    URLPattern cookieStore showOpenFilePicker showSaveFilePicker`,
};

function ownerOf(name: string): string | undefined {
  return Object.keys(MEMBERS).find((owner) => words(MEMBERS[owner]).includes(name));
}

/** Remembers an API that the app asked for, so that a later failure can name it whatever became of the error. */
export function noteMissing(name: string): string {
  tab.missing.add(name);
  return name;
}

/** The APIs that the app has asked for and the host lacks. The app may have brought its own. */
export function missingApis(): string[] {
  const missed = new Set(native.missedNames());
  const globals = words(MEMBERS.window).filter((name) => missed.has(name) && !(name in globalThis));
  return [...new Set([...tab.missing, ...globals])];
}

/** For what the page can go on without. It is said once. */
export function warnMissing(name: string): void {
  if (!tab.missing.has(name)) native.log(`warning: ${noteMissing(name)} is not supported by this host`);
}

/** The missing API that an error is about, as in `Element.requestFullscreen`. */
export function missingApiOf(error: unknown): string | undefined {
  if (!(error instanceof TypeError || error instanceof ReferenceError)) return undefined;
  const global = /^(\w+) is not defined$/.exec(error.message)?.[1];
  if (global) return ownerOf(global) === 'window' ? noteMissing(global) : undefined;
  if (!/^not a (function|constructor)$|of undefined$/.test(error.message)) return undefined;
  const code = native.codeAt(String(error.stack ?? '').toWellFormed());
  const name = Array.from(code.matchAll(/\.(\w+)/g), ([, member]) => member).findLast(ownerOf);
  return name && noteMissing(`${ownerOf(name)}.${name}`.replace(/^window\./, ''));
}

/** Notes every read of a member that an interface lacks. Only for interfaces that inherit from no other. */
export function watchMissingMembers(type: Interface): void {
  const lacking = words(MEMBERS[type.name]);
  const get = (target: object, key: string, receiver: unknown): unknown => {
    if (lacking.includes(key)) noteMissing(`${type.name}.${key}`);
    return Reflect.get(target, key, receiver);
  };
  Object.setPrototypeOf(type.prototype, new Proxy({}, { get }));
}
