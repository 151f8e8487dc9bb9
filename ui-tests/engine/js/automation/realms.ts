/** Makes the realm of a new page, and points the script's globals at it. */

import { words } from '../idl/interface';
import { native } from '../native';
import { tab } from '../web/tab';
import { type Page, page } from './pages';

declare module '../native' {
  interface Natives {
    /** Makes a realm with these natives, and returns the exports of a module below `js/` in it. */
    openRealm(natives: Natives, entry: string): unknown;
    /** Gives the layout engine an empty document, and its animations a clock that starts at 0. */
    resetPage(): void;
  }
}

/** The script's own literals are made of these, so they stay those of its realm. */
const LANGUAGE = new RegExp(
  `^(${words(`\\w*Array \\w*ArrayBuffer \\w*Error BigInt Boolean DataView Function Infinity Iterator
  JSON Map Math NaN Number Object Promise Proxy Reflect RegExp Set String Symbol Weak\\w+ eval undefined`).join(
    '|',
  )})$`,
);
const INHERITED = words('addEventListener removeEventListener dispatchEvent');

const scriptScope = globalThis;
const pageScope = (): Record<string, unknown> => page().current.window as unknown as Record<string, unknown>;

export function openPage(): Page {
  native.resetPage();
  const opened = native.openRealm({ ...native, tab }, 'automation/page.ts') as Page;
  const names = [scriptScope, opened.current.window].flatMap((scope) => Object.getOwnPropertyNames(scope));
  for (const name of [...names, ...INHERITED].filter((each) => !LANGUAGE.test(each))) {
    Reflect.defineProperty(scriptScope, name, {
      get: () => pageScope()[name],
      set: (value) => (pageScope()[name] = value),
      configurable: true,
    });
  }
  return opened;
}
