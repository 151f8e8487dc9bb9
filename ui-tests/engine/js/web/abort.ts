/** `AbortController` and `AbortSignal`: https://dom.spec.whatwg.org/#aborting-ongoing-activities */

import { defineHandlers, Event, EventTarget, fire } from '../dom/event-target';
import { defineInterface, INTERNAL, requireInternal } from '../idl/interface';
import { queueTask } from '../loop/tasks';

let signalAbort: (signal: AbortSignal, reason: unknown) => void;

export class AbortSignal extends EventTarget {
  /** Undefined until it is aborted. */
  #reason: unknown;
  #dependents: AbortSignal[] = [];
  /** The signals that it follows, none of which follows another. */
  #sources?: AbortSignal[];

  constructor(key?: unknown) {
    requireInternal(key);
    super();
  }
  static abort(reason?: unknown): AbortSignal {
    const signal = new AbortSignal(INTERNAL);
    signalAbort(signal, reason);
    return signal;
  }
  static timeout(ms: number): AbortSignal {
    if (!(ms >= 0 && ms < Infinity)) throw new TypeError(`the time must be a number of at least 0, not ${ms}`);
    const signal = new AbortSignal(INTERNAL);
    queueTask(() => signalAbort(signal, new DOMException('signal timed out', 'TimeoutError')), Number(ms));
    return signal;
  }
  static any(signals: Iterable<AbortSignal>): AbortSignal {
    const given = [...signals];
    const aborted = given.find((source) => source.aborted);
    if (aborted) return AbortSignal.abort(aborted.reason);
    const signal = new AbortSignal(INTERNAL);
    signal.#sources = given.flatMap((source) => source.#sources ?? [source]);
    for (const source of signal.#sources) source.#dependents.push(signal);
    return signal;
  }
  get aborted(): boolean {
    return this.#reason !== undefined;
  }
  get reason(): unknown {
    return this.#reason;
  }
  throwIfAborted(): void {
    if (this.aborted) throw this.#reason;
  }

  static {
    signalAbort = (signal, reason = new DOMException('signal is aborted without reason', 'AbortError')) => {
      const affected = [...new Set([signal, ...signal.#dependents])].filter((each) => !each.aborted);
      for (const each of affected) each.#reason = reason;
      for (const each of affected) fire(each, new Event('abort'));
    };
  }
}
defineInterface(AbortSignal);
defineHandlers(AbortSignal.prototype, 'abort');

export class AbortController {
  #signal = new AbortSignal(INTERNAL);

  get signal(): AbortSignal {
    return this.#signal;
  }
  abort(reason?: unknown): void {
    signalAbort(this.#signal, reason);
  }
}
defineInterface(AbortController);
