/** `Response`: https://fetch.spec.whatwg.org/#response-class */

import { toDictionary } from '../../idl/convert';
import { defineInterface, include } from '../../idl/interface';
import { utf8 } from '../encoding';
import type { Answer } from '../tab';
import { parseInPage } from '../url';
import { Body, contents, toContent } from './body';
import { Headers } from './headers';

export const REDIRECTS = [301, 302, 303, 307, 308];
const WITHOUT_BODY = [101, 103, 204, 205, 304];

export interface ResponseInit {
  status?: number;
  statusText?: string;
  headers?: unknown;
}

interface Head {
  status: number;
  statusText: string;
  type: string;
  url: string;
  redirected: boolean;
}

/** The response that the page gets for an answer. */
export let toResponse: (answer: Answer, head: Partial<Head>) => Response;

export interface Response extends Omit<Body, 'headers'> {}

export class Response {
  #head: Head;
  #headers: Headers;

  constructor(body: unknown = null, init: ResponseInit | undefined = undefined) {
    const { status: given = 200, statusText = '', headers } = toDictionary(init);
    const status = given & 0xffff;
    if (status < 200 || status > 599) throw new RangeError(`the status ${given} is outside the range 200 to 599`);
    if (body !== null && WITHOUT_BODY.includes(status)) {
      throw new TypeError(`a response with the status ${status} cannot have a body`);
    }
    this.#head = { status, statusText: `${statusText}`, type: 'default', url: '', redirected: false };
    this.#headers = new Headers(headers);
    contents.set(this, toContent(body, this.#headers));
  }
  static error(): Response {
    const response = new Response();
    Object.assign(response.#head, { status: 0, type: 'error' });
    return response;
  }
  static redirect(url: unknown, status = 302): Response {
    const location = parseInPage(url)?.href;
    if (!location) throw new TypeError(`Failed to parse URL from ${url}`);
    if (!REDIRECTS.includes(status)) throw new RangeError(`${status} is not a redirect status`);
    return new Response(null, { status, headers: { location } });
  }
  static json(data: unknown, init?: ResponseInit): Response {
    const text = JSON.stringify(data) as string | undefined;
    if (text === undefined) throw new TypeError('the value is not JSON serializable');
    const response = new Response(utf8(text), init);
    if (!response.#headers.has('content-type')) response.#headers.set('content-type', 'application/json');
    return response;
  }

  get type(): string {
    return this.#head.type;
  }
  get url(): string {
    return this.#head.url;
  }
  get redirected(): boolean {
    return this.#head.redirected;
  }
  get status(): number {
    return this.#head.status;
  }
  get ok(): boolean {
    return this.#head.status >= 200 && this.#head.status < 300;
  }
  get statusText(): string {
    return this.#head.statusText;
  }
  get headers(): Headers {
    return this.#headers;
  }
  clone(): Response {
    const copy = new Response(null, { headers: this.#headers });
    copy.#head = this.#head;
    contents.set(copy, contents.get(this)?.clone() ?? null);
    return copy;
  }

  static {
    toResponse = ({ status, statusText, headers, body }, head) => {
      const response = new Response(WITHOUT_BODY.includes(status) ? null : body, { headers });
      Object.assign(response.#head, { status, statusText }, head);
      return response;
    };
  }
}
defineInterface(Response);
include(Body, Response);

export function toAnswer(response: Response): Answer {
  const { status, statusText } = response;
  // A copy is read, so that one response can answer any number of requests.
  return { status, statusText, headers: [...response.headers], body: contents.get(response)?.clone().take() ?? null };
}
