/** Runs a test's routes and handlers. One that throws is a fault in the test, which the app cannot swallow. */

import type * as api from '../../types/test';
import { uncaught } from '../loop/callbacks';
import type { Request } from '../web/fetch/request';
import { Response, toAnswer } from '../web/fetch/response';
import type { Answer, Dialog, SocketEnd, SocketMessage } from '../web/tab';
import { toMessage } from '../web/websocket';
import { duration, fields, show } from './arguments';
import { page } from './pages';

function blame(error: unknown): never {
  uncaught.fail({ kind: 'error', value: error });
  throw error;
}

async function prepare(route: api.Route, request: Request): Promise<{ answer: Answer; delayMs: number }> {
  const reply = typeof route === 'function' ? await route(request) : route;
  if (reply instanceof Response) return { answer: toAnswer(reply), delayMs: 0 };
  if (Reflect.get(Object(reply), Symbol.toStringTag) === 'Response') {
    // The script made it after the first page, so it is of the current page's realm.
    return { answer: page().toAnswer(reply), delayMs: 0 };
  }
  const keys = ['status', 'headers', 'json', 'body', 'delayMs'];
  const { json, body, delayMs = 0, status = 200, headers } = fields("a route's reply", reply, keys) as api.Reply;
  const response = json === undefined ? new Response(body, { headers }) : Response.json(json, { headers });
  return { answer: { ...toAnswer(response), status }, delayMs: duration(delayMs) };
}

export async function respond(route: api.Route, request: Request): Promise<Answer> {
  const { answer, delayMs } = await prepare(route, request).catch(blame);
  if (delayMs > 0) await new Promise((resolve) => page().queueTask(() => resolve(undefined), delayMs));
  return answer;
}

export function accept(handler: api.WebSocketHandler, url: string, protocols: string[], client: SocketEnd): SocketEnd {
  const messageListeners: ((message: SocketMessage) => void)[] = [];
  const closeListeners: ((code: number, reason: string) => void)[] = [];
  handler({
    url,
    protocols,
    send: (message) => client.receive(toMessage(message)),
    close(options = {}): void {
      const { code = 1000, reason = '' } = fields('the options', options, ['code', 'reason']);
      client.closed(Number(code), String(reason));
    },
    onMessage: (listener) => void messageListeners.push(listener),
    onClose: (listener) => void closeListeners.push(listener),
  });
  return {
    receive: (message) => messageListeners.forEach((listener) => listener(message)),
    closed: (code, reason) => closeListeners.forEach((listener) => listener(code, reason)),
  };
}

export function answerDialog(handler: api.DialogHandler, dialog: Dialog): { value: unknown } {
  try {
    const value = handler(dialog);
    if (dialog.type === 'confirm' && typeof value !== 'boolean') {
      throw new TypeError(`the answer to confirm(${show(dialog.message)}) must be a boolean, not ${show(value)}`);
    }
    if (dialog.type === 'prompt' && typeof value !== 'string' && value !== null) {
      throw new TypeError(`the answer to prompt(${show(dialog.message)}) must be a string or null, not ${show(value)}`);
    }
    return { value: dialog.type === 'alert' ? undefined : value };
  } catch (error) {
    return blame(error);
  }
}
