/** A test's answers to `fetch`. */

import type { Reply, Route } from '../../types/test';
import { current } from '../dom/current';
import { reportError } from '../loop/callbacks';
import { queueTask } from '../loop/tasks';
import { interceptors, type Request, Response } from '../web/fetch';
import { URL } from '../web/url';
import { duration, fields, text } from './arguments';

/** `[METHOD] URL`, where `*` stands for any text and the query counts only if the pattern has one. */
function compile(pattern: string): (request: Request) => boolean {
  const [, method, address] = /^(?:([A-Z]+) +)?(.*)$/s.exec(pattern)!;
  const absolute = /^(\w+:|\*)/.test(address) ? address : new URL(address, current.href).href;
  const expression = new RegExp(`^${absolute.replace(/[.+?^${}()|[\]\\]/g, '\\$&').replaceAll('*', '.*')}$`);
  return (request) =>
    (method ?? request.method) === request.method &&
    expression.test(request.url.split(address.includes('?') ? '#' : /[?#]/)[0]);
}

async function prepare(route: Route, request: Request): Promise<[Response, number]> {
  const reply = typeof route === 'function' ? await route(request) : route;
  if (reply instanceof Response) return [reply, 0];
  const {
    json,
    body,
    delayMs = 0,
    ...init
  } = fields("a route's reply", reply, ['status', 'headers', 'json', 'body', 'delayMs']) as Reply;
  return [json === undefined ? new Response(body, init) : Response.json(json, init), duration(delayMs)];
}

async function respond(route: Route, request: Request): Promise<Response> {
  // A route that throws is a fault in the test, which the app must not be able to swallow.
  const [response, delay] = await prepare(route, request).catch((error) => (reportError(error), Promise.reject(error)));
  if (delay > 0) await new Promise((resolve) => queueTask(() => resolve(undefined), delay));
  return response;
}

export function addRoute(pattern: string, route: Route): void {
  const matches = compile(text("the route's pattern", pattern));
  interceptors.push((request) => (matches(request) ? respond(route, request) : undefined));
}
