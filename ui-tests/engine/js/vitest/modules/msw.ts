/**
 * Since MSW 3, `msw/node` intercepts Node's sockets, and parses what goes through them in WebAssembly. The host's
 * `fetch` and `XMLHttpRequest` use no socket, so MSW gets the interceptors that the same package has for the web.
 */

import type { Namespace } from './namespace';

export const INTERCEPTORS = '@mswjs/interceptors';
/** Only the versions that intercept sockets have this entry. */
export const WEB_INTERCEPTOR = `${INTERCEPTORS}/fetch/web`;
export const HTTP_INTERCEPTOR = `${INTERCEPTORS}/ClientRequest`;

export const isInterceptor = (specifier: string): boolean => `${specifier}/`.startsWith(`${INTERCEPTORS}/`);

/** The interceptor of `node:http` has nothing to do: a file that makes such a request needs Node. */
export function idleInterceptor(interceptors: Namespace): Namespace {
  class ClientRequestInterceptor extends (interceptors.Interceptor as ObjectConstructor) {
    predicate(): boolean {
      return false;
    }
  }
  return { ClientRequestInterceptor };
}
