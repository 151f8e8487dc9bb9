/** `AbortController` and `AbortSignal`. */

import { defineHandlers, Event, EventTarget, fire } from '../dom/event-target';
import { queueTask } from '../loop/tasks';

export class AbortSignal extends EventTarget {
  aborted = false;
  reason: unknown;

  static abort(reason?: unknown): AbortSignal {
    return new AbortSignal()._abort(reason);
  }
  static timeout(ms: number): AbortSignal {
    const signal = new AbortSignal();
    queueTask(() => signal._abort(new DOMException('signal timed out', 'TimeoutError')), ms);
    return signal;
  }
  static any(sources: Iterable<AbortSignal>): AbortSignal {
    const signal = new AbortSignal();
    for (const source of sources) {
      if (source.aborted) return signal._abort(source.reason);
      source.addEventListener('abort', () => signal._abort(source.reason));
    }
    return signal;
  }

  throwIfAborted(): void {
    if (this.aborted) throw this.reason;
  }
  _abort(reason: unknown = new DOMException('signal is aborted without reason', 'AbortError')): this {
    if (this.aborted) return this;
    [this.aborted, this.reason] = [true, reason];
    fire(this, new Event('abort'));
    return this;
  }
}
defineHandlers(AbortSignal.prototype, 'abort');

export class AbortController {
  readonly signal = new AbortSignal();

  abort(reason?: unknown): void {
    this.signal._abort(reason);
  }
}
