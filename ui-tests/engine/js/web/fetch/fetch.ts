/** `fetch`. A request is answered by a test's route or by one of the app's files, never by the network. */

import { ORIGIN } from '../../dom/current';
import { queueTask } from '../../loop/tasks';
import { native } from '../../native';
import { utf8 } from '../encoding';
import { blobUrls } from '../files/blob';
import { cookieHeader, storeCookie } from '../storage';
import { type Answer, tab } from '../tab';
import { pageOrigin, parseUrl, withoutHash } from '../url';
import { contents } from './body';
import { Headers } from './headers';
import { Request, type RequestInit } from './request';
import { REDIRECTS, type Response, toResponse } from './response';

declare module '../../native' {
  interface Natives {
    /** The media type of a `data:` URL, or of a file by its extension. */
    mediaType(url: string): string;
  }
}

const MAX_REDIRECTS = 20;

const isOwn = (url: string): boolean => url.startsWith(`${ORIGIN}/`);

/** The answer when no route gives one. */
export function answerLocally(method: string, url: string): Answer {
  if (!isOwn(url) && !url.startsWith('data:') && !blobUrls.has(url)) {
    throw new TypeError(`Failed to fetch ${url}: this host has no network, and no route matches`);
  }
  const file = method === 'GET' || method === 'HEAD' ? native.readAsset(url) : undefined;
  if (!file) return { status: 404, statusText: 'Not Found', headers: [], body: utf8('Not Found') };
  const headers: Answer['headers'] = [
    ['content-length', `${file.byteLength}`],
    ['content-type', blobUrls.get(url)?.type ?? native.mediaType(url)],
  ];
  return { status: 200, statusText: 'OK', headers, body: new Uint8Array(file) };
}

/** One request and its answer, with cookies going both ways. */
async function exchange(request: Request): Promise<Answer> {
  const sent = request.clone();
  const url = parseUrl(request.url)!;
  const hasCookies =
    request.credentials === 'include' || (request.credentials !== 'omit' && url.origin === pageOrigin());
  const cookie = hasCookies && cookieHeader(url, 'http');
  if (cookie) sent.headers.set('cookie', cookie.replace(/[^\0-\xff]+/g, encodeURIComponent));
  const answer = (await tab.answerRequest?.(sent)) ?? answerLocally(request.method, withoutHash(request.url));
  if (answer.status === 0) throw new TypeError('Failed to fetch');
  for (const [name, value] of answer.headers) if (name === 'set-cookie' && hasCookies) storeCookie(value, url, 'http');
  return { ...answer, headers: answer.headers.filter(([name]) => name !== 'set-cookie') };
}

/** https://fetch.spec.whatwg.org/#http-redirect-fetch */
function redirect(request: Request, status: number, location: string): Request {
  const url = parseUrl(location, request.url)?.href;
  if (!url || request.redirect === 'error') throw new TypeError(`Failed to fetch ${request.url}: it redirects`);
  const becomesGet = status === 303 ? request.method !== 'HEAD' : status < 303 && request.method === 'POST';
  const headers = new Headers(request.headers);
  if (becomesGet) headers.delete('content-type');
  const next = new Request(url, {
    method: becomesGet ? 'GET' : request.method,
    headers,
    credentials: request.credentials,
  });
  if (!becomesGet) contents.set(next, contents.get(request) ?? null);
  return next;
}

async function follow(first: Request): Promise<Response> {
  let request = first;
  for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
    const answer = await exchange(request);
    const url = withoutHash(request.url);
    const location = REDIRECTS.includes(answer.status) && answer.headers.find(([name]) => name === 'location');
    if (!location) {
      const body = request.method === 'HEAD' ? null : answer.body;
      return toResponse({ ...answer, body }, { url, redirected: redirects > 0, type: isOwn(url) ? 'basic' : 'cors' });
    }
    if (request.redirect === 'manual') {
      return toResponse({ status: 0, statusText: '', headers: [], body: null }, { url, type: 'opaqueredirect' });
    }
    request = redirect(request, answer.status, location[1]);
  }
  throw new TypeError(`Failed to fetch ${first.url}: it redirects more than ${MAX_REDIRECTS} times`);
}

export function fetch(input: unknown, init?: RequestInit): Promise<Response> {
  return new Promise((resolve, reject) => {
    const request = new Request(input, init);
    const { signal } = request;
    const abort = (): void => reject(signal.reason);
    if (signal.aborted) return abort();
    signal.addEventListener('abort', abort);
    // A blob's URL may be revoked as soon as the request has begun.
    const url = withoutHash(request.url);
    const held = blobUrls.has(url) && answerLocally(request.method, url);
    queueTask(() => {
      (held ? Promise.resolve(toResponse(held, { url, type: 'basic' })) : follow(request))
        .then(resolve, reject)
        .finally(() => signal.removeEventListener('abort', abort));
    });
  });
}
