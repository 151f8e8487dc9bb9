/** `navigator`: https://html.spec.whatwg.org/multipage/system-state.html */

import { defineAttribute, defineInterface, INTERNAL, requireInternal } from '../idl/interface';
import { loadModule } from '../idl/lazy';
import type * as fetching from './fetch/fetch';
import { watchMissingMembers } from './missing';
import { tab } from './tab';

const FIXED = {
  appCodeName: 'Mozilla',
  appName: 'Netscape',
  appVersion: '5.0 (X11; Linux x86_64) Timetrial',
  cookieEnabled: true,
  doNotTrack: null,
  hardwareConcurrency: 1,
  maxTouchPoints: 0,
  onLine: true,
  platform: 'Linux x86_64',
  product: 'Gecko',
  userAgent: 'Mozilla/5.0 (X11; Linux x86_64) Timetrial',
  vendor: '',
  webdriver: true,
};

export class Navigator {
  constructor(key?: unknown) {
    requireInternal(key);
  }
  get language(): string {
    return tab.locale;
  }
  get languages(): readonly string[] {
    return Object.freeze([tab.locale]);
  }
  get clipboard(): unknown {
    return loadModule('web/clipboard.ts').clipboard;
  }
  sendBeacon(url: unknown, body?: unknown): boolean {
    const { fetch } = loadModule<typeof fetching>('web/fetch/fetch.ts');
    fetch(url, { method: 'POST', body }).catch(() => {});
    return true;
  }
}
for (const [name, value] of Object.entries(FIXED)) defineAttribute(Navigator, name, () => value);
defineInterface(Navigator);
watchMissingMembers(Navigator);

export const navigator = new Navigator(INTERNAL);
