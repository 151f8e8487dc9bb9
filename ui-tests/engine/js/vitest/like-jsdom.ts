/**
 * Where the host, which acts as a browser, would fail tests that are right in jsdom and happy-dom. Layout and styles
 * stay a browser's.
 */

import type { Sheet } from '../cssom/owners';
import { current } from '../dom/current';
import { Element } from '../dom/element';
import { Event } from '../dom/event-target';
import { resources } from '../html/steps';
import { defineGlobals } from '../idl/lazy';
import { addedSheets, sheetsChanged } from '../view/sheets';
import type { Headers } from '../web/fetch/headers';
import { tab } from '../web/tab';
import { write } from './console';

const NO_MOTION = '*, ::before, ::after { transition: none !important; animation-duration: 0s !important }';
const stillness: Sheet = {
  text: NO_MOTION,
  href: null,
  baseUrl: current.href,
  media: '',
  disabled: false,
  owner: null,
};

/** Without motion, what fades in is visible at once. */
export function allowMotion(allowed: boolean): void {
  if (allowed) addedSheets.delete(stillness);
  else addedSheets.add(stillness);
  sheetsChanged();
}

/** A test sets the offset of a box that has nothing to scroll, and expects to read it back. */
function keepScrollOffset(name: 'scrollTop' | 'scrollLeft'): void {
  const own = Object.getOwnPropertyDescriptor(Element.prototype, name)!;
  const beyond = new WeakMap<Element, { wanted: number; reached: number }>();
  Object.defineProperty(Element.prototype, name, {
    ...own,
    get(this: Element): number {
      const [offset, last] = [own.get!.call(this), beyond.get(this)];
      return last && last.reached === offset ? last.wanted : offset;
    },
    set(this: Element, value: unknown): void {
      own.set!.call(this, value);
      beyond.set(this, { wanted: Number(value) || 0, reached: own.get!.call(this) });
    },
  });
}

/** jsdom lacks most of these, so tests assign their own `navigator.clipboard` and the like. */
function letNavigatorBeAssigned(): void {
  const prototype = Object.getPrototypeOf(Reflect.get(globalThis, 'navigator'));
  for (const [name, { get, set }] of Object.entries(Object.getOwnPropertyDescriptors(prototype))) {
    if (!get || set) continue;
    Object.defineProperty(prototype, name, {
      set(this: object, value: unknown): void {
        Object.defineProperty(this, name, { value, writable: true, enumerable: true, configurable: true });
      },
    });
  }
}

/** Tests in jsdom get Node's `Headers`, which puts a semicolon between cookies. MSW relies on that. */
function joinCookiesAsNode(): void {
  const { prototype } = Reflect.get(globalThis, 'Headers') as typeof Headers;
  const { append, get, set } = prototype;
  prototype.append = function (...args): void {
    const earlier = String(args[0]).toLowerCase() === 'cookie' ? get.call(this, 'cookie') : null;
    if (earlier === null) append.apply(this, args);
    else set.call(this, 'cookie', `${earlier}; ${args[1]}`);
  };
}

type Equals = (a: unknown, b: unknown) => boolean;

/** An equality tester for `expect`. How far an event has been dispatched is no part of its value. */
export function eventsEqual(this: { equals: Equals }, a: unknown, b: unknown): boolean | undefined {
  if (!(a instanceof Event && b instanceof Event)) return undefined;
  const valueOf = (event: Event): unknown[] => [event.type, Reflect.get(event, 'detail'), Object.entries(event)];
  return a.constructor === b.constructor && this.equals(valueOf(a), valueOf(b));
}

const notImplemented = (name: string): void => write('stderr', `Not implemented: ${name}`);

export function actLikeJsdom(): void {
  resources.areFetched = false;
  tab.answerDialog = ({ type }) => ({ value: notImplemented(type) });
  defineGlobals({ open: () => notImplemented('open'), print: () => notImplemented('print') });
  const { prototype: media } = Reflect.get(globalThis, 'HTMLMediaElement');
  media.play = async (): Promise<void> => notImplemented('HTMLMediaElement.play');
  keepScrollOffset('scrollTop');
  keepScrollOffset('scrollLeft');
  letNavigatorBeAssigned();
  joinCookiesAsNode();
}
