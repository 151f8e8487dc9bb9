/** What outlives a page: storage, cookies, history, the clipboard, the settings and a test's answers. */

import { ORIGIN } from '../dom/current';
import { native } from '../native';
import type { Request } from './fetch/request';

export interface Cookie {
  name: string;
  value: string;
  domain: string;
  path: string;
  expires: number;
  httpOnly: boolean;
}

export interface HistoryEntry {
  href: string;
  state: unknown;
  /** Entries with the same number belong to one page, and moving between them loads nothing. */
  page: number;
}

/** A response as plain data, since the test that gives it may be in another realm than the page. */
export interface Answer {
  status: number;
  statusText: string;
  headers: [string, string][];
  body: Uint8Array | { getReader(): unknown } | null;
}

export type SocketMessage = string | Uint8Array;

/** One end of a WebSocket, as the other end sees it. */
export interface SocketEnd {
  receive(message: SocketMessage): void;
  closed(code: number, reason: string): void;
}

export interface Dialog {
  type: 'alert' | 'confirm' | 'prompt';
  message: string;
  defaultValue: string;
}

/** A load that the page has asked for. Whoever drives the tab carries it out between tasks. */
export interface Navigation {
  type: 'navigate' | 'reload' | 'back_forward';
  /** Updates the history, after the old page has gone. */
  commit(): void;
}

export interface Tab {
  locale: string;
  timeZone: string;
  localStorage: Map<string, string>;
  sessionStorage: Map<string, string>;
  cookies: Cookie[];
  /** The contents by media type. */
  clipboard: Map<string, Uint8Array>;
  entries: HistoryEntry[];
  position: number;
  pagesLoaded: number;
  /** How the current page was reached, and the time since the first page began, in ms. */
  arrival: { type: Navigation['type']; elapsed: number };
  randomState: number;
  /** The APIs that the app asked for and the host lacks. */
  missing: Set<string>;
  /** Absent where nothing can load another page. */
  load?(navigation: Navigation): void;
  /** Each of these gives undefined if the test has no answer. */
  answerRequest?(request: Request): Promise<Answer> | undefined;
  answerSocket?(url: string, protocols: string[], page: SocketEnd): SocketEnd | undefined;
  answerDialog?(dialog: Dialog): { value: unknown } | undefined;
}

declare module '../native' {
  interface Natives {
    /** Set for every page but the first. */
    tab?: Tab;
  }
}

export const tab: Tab = native.tab ?? {
  locale: 'en-US',
  timeZone: 'UTC',
  localStorage: new Map(),
  sessionStorage: new Map(),
  cookies: [],
  clipboard: new Map(),
  entries: [{ href: ORIGIN + native.base, state: null, page: 0 }],
  position: 0,
  pagesLoaded: 0,
  arrival: { type: 'navigate', elapsed: 0 },
  randomState: native.desktop ? Math.random() * 2 ** 32 : 0x2545f491,
  missing: new Set(),
};
