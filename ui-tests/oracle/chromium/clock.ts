/** A virtual clock for a page in Chromium, so that both engines are looked at in the same moment of the app's time. */

import type { Reply } from '@timetrial/test';

export interface Clock {
  now: number;
  /** Lets everything happen that needs no time to pass. */
  settle(): Promise<void>;
  /** Moves to the next timer or display tick, but not past `limit`. */
  step(limit: number): Promise<void>;
}

declare global {
  var clock: Clock;
  var answer: (method: string, path: string, body: string) => Promise<Reply | undefined>;
}

/** It is sent to the page as text, so it uses nothing around it. The document's own timeline must be stopped. */
export function installClock(): void {
  const realFetch = fetch.bind(window);
  const realFrame = requestAnimationFrame.bind(window);
  const timers = new Map<number, { due: number; run: () => void; interval?: number }>();
  const frames = new Map<number, FrameRequestCallback>();
  const started = new WeakMap<Animation, number>();
  const requests = new Set<Promise<unknown>>();
  let lastId = 0;

  const idle = (): Promise<void> => scheduler.postTask(() => {}, { priority: 'background' });
  const nextTimer = () => [...timers].sort(([, a], [, b]) => a.due - b.due).at(0);
  const nextDue = (): number => nextTimer()?.[1].due ?? Infinity;
  const timer =
    (repeats: boolean) =>
    (callback: (...given: unknown[]) => void, delay = 0, ...given: unknown[]): number => {
      timers.set(++lastId, {
        due: clock.now + Math.max(delay | 0, 0),
        run: () => callback(...given),
        interval: repeats ? Math.max(delay, 1) : undefined,
      });
      return lastId;
    };

  /** No time passes while a request is under way. */
  function awaited<T>(request: Promise<T>): Promise<T> {
    const settled = request.catch(() => {}).finally(() => requests.delete(settled));
    requests.add(settled);
    return request;
  }

  async function runTimers(): Promise<void> {
    for (await idle(); requests.size > 0 || nextDue() <= clock.now; await idle()) {
      await Promise.all(requests);
      if (nextDue() > clock.now) continue;
      const [id, due] = nextTimer()!;
      if (due.interval) due.due += due.interval;
      else timers.delete(id);
      due.run();
    }
  }

  function seekAnimations(): void {
    for (const animation of document.getAnimations().filter(({ playState }) => playState === 'running')) {
      if (!started.has(animation)) started.set(animation, clock.now);
      animation.currentTime = clock.now - started.get(animation)!;
    }
  }

  async function draw(): Promise<void> {
    seekAnimations();
    await new Promise(realFrame);
    await runTimers();
  }

  globalThis.clock = {
    now: 0,
    async settle() {
      await runTimers();
      // Chromium delivers what a frame's layout caused, such as a new hover target, in the frame after it.
      for (let frame = 0; frame < 3; frame++) await draw();
    },
    async step(limit) {
      const tick = ((Math.floor(clock.now * 0.06 + 1e-6) + 1) * 1000) / 60;
      clock.now = Math.min(limit, tick, nextDue());
      seekAnimations();
      await runTimers();
      if (clock.now < tick) return;
      for (const [id, callback] of [...frames]) {
        if (frames.delete(id)) callback(clock.now);
        await idle();
      }
      await draw();
    },
  };

  // The host's calendar starts at this moment.
  const now = (): number => Date.UTC(2025, 0, 1, 12) + Math.floor(clock.now);
  Date.now = now;
  globalThis.Date = new Proxy(Date, {
    construct: (target, given, kind) => Reflect.construct(target, given.length > 0 ? given : [now()], kind),
  });
  performance.now = () => clock.now;
  // So do its random numbers, which are Mulberry32's.
  let state = 0x2545f491;
  Math.random = () => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
  const { get, set } = Object.getOwnPropertyDescriptor(Animation.prototype, 'startTime')!;
  Object.defineProperty(Animation.prototype, 'startTime', {
    get,
    set(this: Animation, time: number) {
      started.set(this, time);
      set!.call(this, Number(document.timeline.currentTime) + time - clock.now);
    },
  });
  Object.assign(window, {
    setTimeout: timer(false),
    setInterval: timer(true),
    clearTimeout: (id: number) => timers.delete(id),
    clearInterval: (id: number) => timers.delete(id),
    requestAnimationFrame: (callback: FrameRequestCallback) => (frames.set(++lastId, callback), lastId),
    cancelAnimationFrame: (id: number) => frames.delete(id),
    async fetch(path: string, init: RequestInit = {}): Promise<Response> {
      const reply = await awaited(answer(init.method ?? 'GET', String(path), String(init.body)));
      if (!reply) return awaited(realFetch(path, init));
      const { json, body = JSON.stringify(json), delayMs, ...head } = reply;
      if (delayMs) await new Promise((resolve) => setTimeout(resolve, delayMs));
      return new Response(body as BodyInit, head);
    },
  });
}
