/** Runs a file in jsdom, for comparison. A file can hang it, so it runs in a thread that can be stopped. */

import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { isMainThread, parentPort, Worker } from 'node:worker_threads';
import { COLLECTOR, type Engine, LIMIT_MS, type Outcome } from './harness.ts';
import { serve } from './server.ts';

async function runPage(url: string): Promise<Outcome> {
  const { JSDOM, requestInterceptor, VirtualConsole } = (await import('jsdom')) as typeof import('jsdom');
  const { origin } = new URL(url);
  const offline = requestInterceptor((request) =>
    request.url.startsWith(`${origin}/`) ? undefined : new Response(null, { status: 404 }),
  );
  const { window } = await JSDOM.fromURL(url, {
    runScripts: 'dangerously',
    resources: { interceptors: [offline] },
    pretendToBeVisual: true,
    virtualConsole: new VirtualConsole(),
    beforeParse(page) {
      // jsdom has no `fetch`, with which some tests read their data.
      page.fetch = async (address) => {
        const target = new URL(`${address}`, url);
        return target.origin === origin ? fetch(target) : Promise.reject(new TypeError('offline'));
      };
      page.eval(COLLECTOR);
    },
  });
  while (!window.wptOutcome) await sleep(10);
  const outcome = JSON.parse(window.wptOutcome) as Outcome;
  window.close();
  return outcome;
}

export async function startJsdom(root: string): Promise<Engine> {
  const server = await serve(root);
  const idle: Worker[] = [];
  return {
    async run(file): Promise<Outcome> {
      const worker = idle.pop() ?? new Worker(import.meta.filename);
      try {
        worker.postMessage(server.urlOf(file));
        const [outcome] = await once(worker, 'message', { signal: AbortSignal.timeout(2 * LIMIT_MS) });
        idle.push(worker);
        return outcome as Outcome;
      } catch (error) {
        await worker.terminate();
        return { subtests: [], error: `${error}` };
      }
    },
    async close(): Promise<void> {
      await Promise.all(idle.map((worker) => worker.terminate()));
      server.close();
    },
  };
}

if (!isMainThread) {
  // A test's own rejections and errors must not end the thread.
  process.on('unhandledRejection', () => {});
  process.on('uncaughtException', () => {});
  parentPort!.on('message', async (url: string) => {
    parentPort!.postMessage(await runPage(url).catch((error) => ({ subtests: [], error: `${error}` })));
  });
}
