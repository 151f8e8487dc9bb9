/** A test's answers to requests, WebSockets and dialogs. They last for every page of the test. */

import type * as api from '../../types/test';
import { loadModule } from '../idl/lazy';
import { tab } from '../web/tab';
import { parseUrl } from '../web/url';
import { text } from './arguments';
import { page } from './pages';
import type * as replies from './replies';

type Matcher = (method: string, url: string) => boolean;

const loadReplies = (): typeof replies => loadModule('automation/replies.ts');

/** `[METHOD] URL`, where `*` stands for any text and the query counts only if the pattern has one. */
function compile(pattern: string, scheme: 'http' | 'ws'): Matcher {
  const [, wanted, address] = /^(?:([A-Z]+) +)?(.*)$/s.exec(text("the route's pattern", pattern))!;
  const base = page().current.href.replace(/^http/, scheme);
  const absolute = /^(\w+:|\*)/.test(address) ? address : (parseUrl(address, base)?.href ?? address);
  const escaped = absolute.replace(/[.+?^${}()|[\]\\]/g, '\\$&').replaceAll('*', '.*');
  // A URL that is only an origin has the path `/`.
  const expression = new RegExp(`^${escaped}${/^\w+:\/\/[^/]+$/.test(absolute) ? '/?' : ''}$`);
  return (method, url) =>
    (wanted ?? method) === method && expression.test(url.split(address.includes('?') ? '#' : /[?#]/)[0]);
}

function requireFunction(name: string, value: unknown): void {
  if (typeof value !== 'function') throw new TypeError(`${name} must be a function`);
}

/** A later route wins over an earlier one. */
export function addRoute(pattern: string, route: api.Route): void {
  const matches = compile(pattern, 'http');
  const earlier = tab.answerRequest;
  tab.answerRequest = (request) =>
    matches(request.method, request.url) ? loadReplies().respond(route, request) : earlier?.(request);
}

export function addSocketRoute(pattern: string, handler: api.WebSocketHandler): void {
  requireFunction("a WebSocket's route", handler);
  const matches = compile(pattern, 'ws');
  const earlier = tab.answerSocket;
  tab.answerSocket = (url, protocols, end) =>
    matches('GET', url) ? loadReplies().accept(handler, url, protocols, end) : earlier?.(url, protocols, end);
}

export function setDialogHandler(handler: api.DialogHandler): void {
  requireFunction('the dialog handler', handler);
  tab.answerDialog = (dialog) => loadReplies().answerDialog(handler, dialog);
}
