/** The state of an animation, and the procedures that change it: https://drafts.csswg.org/web-animations-1/#animations */

import type { EventTarget } from '../../dom/event-target';
import { fail } from '../../idl/convert';
import { clock, queueTask } from '../../loop/tasks';
import type { Effect } from './effect';
import { type AnimationTimeline, ORIGIN_TIME } from './timeline';
import { endTimeOf, SLACK_MS } from './timing';

export type PlayState = 'idle' | 'running' | 'paused' | 'finished';

export interface QueuedEvent {
  playback: Playback;
  type: 'finish' | 'cancel' | 'remove';
  currentTime: number | null;
  timelineTime: number | null;
  /** On the page's clock. */
  scheduledAt: number | null;
}

/** What `updates.ts` looks at in each frame. */
export const registry = {
  /** Those that are pending, running or relevant. A change puts one back. */
  live: new Set<Playback>(),
  events: [] as QueuedEvent[],
  /** Goes up with each change other than the passing of time. */
  revision: 0,
};

/** A promise that can be settled from outside. Nobody has to handle its rejection. */
class Deferred {
  #parts = Promise.withResolvers<unknown>();
  isSettled = false;

  get promise(): Promise<unknown> {
    return this.#parts.promise;
  }
  resolve(value: unknown): this {
    this.isSettled = true;
    this.#parts.resolve(value);
    return this;
  }
  abort(): void {
    this.promise.catch(() => {});
    this.#parts.reject(new DOMException('The user aborted a request.', 'AbortError'));
  }
}

let made = 0;

export class Playback {
  /** Its place in the composite order. */
  readonly order = made++;
  effect: Effect | null = null;
  timeline: AnimationTimeline | null = null;
  startTime: number | null = null;
  rate = 1;
  replaceState: 'active' | 'removed' | 'persisted' = 'active';
  pendingTask: 'play' | 'pause' | null = null;
  ready: Deferred;
  finished = new Deferred();
  #holdTime: number | null = null;
  #pendingRate: number | null = null;
  #previousTime: number | null = null;
  /** Identifies the finish notification that is queued, if one is. */
  #notification?: object;

  constructor(readonly object: EventTarget) {
    this.ready = new Deferred().resolve(object);
  }

  get timelineTime(): number | null {
    return this.timeline && clock.now - this.timeline[ORIGIN_TIME];
  }
  get #runningTime(): number | null {
    const now = this.timelineTime;
    return now === null || this.startTime === null ? null : (now - this.startTime) * this.rate + 0;
  }
  get currentTime(): number | null {
    return this.#holdTime ?? this.#runningTime;
  }
  get end(): number {
    return this.effect ? endTimeOf(this.effect.timing) : 0;
  }
  get effectiveRate(): number {
    return this.#pendingRate ?? this.rate;
  }
  get playState(): PlayState {
    const time = this.currentTime;
    if (time === null && this.startTime === null && !this.pendingTask) return 'idle';
    if (this.pendingTask === 'pause' || (this.startTime === null && !this.pendingTask)) return 'paused';
    return time !== null && this.#isPastLimit(time, this.effectiveRate) ? 'finished' : 'running';
  }

  #isPastLimit(time: number, rate: number): boolean {
    return rate > 0 ? time >= this.end - SLACK_MS : rate < 0 && time <= SLACK_MS;
  }
  #applyPendingRate(): void {
    this.rate = this.effectiveRate;
    this.#pendingRate = null;
  }
  #completePendingTask(): void {
    if (this.pendingTask) this.ready.resolve(this.object);
    this.pendingTask = null;
  }
  #schedule(task: 'play' | 'pause'): void {
    if (!this.pendingTask) this.ready = new Deferred();
    this.pendingTask = task;
    queueTask(() => this.runPendingTask());
    this.updateFinishedState();
  }
  /** Makes the start time the one at which the current time is `time` now. */
  #startFrom(time: number): void {
    this.startTime = this.timelineTime! - (this.rate === 0 ? 0 : time / this.rate);
  }

  setTimeline(timeline: AnimationTimeline | null): void {
    if (timeline === this.timeline) return;
    this.timeline = timeline;
    if (this.startTime !== null) this.#holdTime = null;
    this.updateFinishedState();
  }
  setEffect(effect: Effect | null): void {
    if (effect === this.effect) return;
    effect?.playback?.setEffect(null);
    if (this.effect) this.effect.playback = null;
    this.effect = effect;
    if (effect) effect.playback = this;
    this.updateFinishedState();
  }
  #seekSilently(time: number): void {
    const isHeld = this.#holdTime !== null || this.startTime === null || !this.timeline || this.rate === 0;
    if (isHeld) this.#holdTime = time;
    else this.#startFrom(time);
    if (!this.timeline) this.startTime = null;
    this.#previousTime = null;
  }
  setCurrentTime(time: number | null): void {
    if (time === null) {
      if (this.currentTime !== null) throw new TypeError('the current time cannot be taken away');
      return;
    }
    this.#seekSilently(time);
    if (this.pendingTask === 'pause') {
      this.#holdTime = time;
      this.#applyPendingRate();
      this.startTime = null;
      this.#completePendingTask();
    }
    this.updateFinishedState(true);
  }
  setStartTime(time: number | null): void {
    if (!this.timeline && time !== null) this.#holdTime = null;
    const previous = this.currentTime;
    this.#applyPendingRate();
    this.startTime = time;
    if (time === null) this.#holdTime = previous;
    else if (this.rate !== 0) this.#holdTime = null;
    this.#completePendingTask();
    this.updateFinishedState(true);
  }
  setRate(rate: number): void {
    const previous = this.currentTime;
    this.#pendingRate = null;
    this.rate = rate;
    if (previous !== null) this.setCurrentTime(previous);
  }
  /** https://drafts.csswg.org/web-animations-1/#seamlessly-update-the-playback-rate */
  updateRate(rate: number): void {
    const state = this.playState;
    this.#pendingRate = rate;
    if (this.pendingTask) return;
    if (state === 'idle' || state === 'paused' || this.currentTime === null) return this.#applyPendingRate();
    if (state === 'running') return this.play(false);
    const unconstrained = this.#runningTime!;
    this.#applyPendingRate();
    this.#startFrom(unconstrained);
    this.updateFinishedState();
  }

  #finiteEnd(): number {
    return this.end < Infinity ? this.end : fail('InvalidStateError', 'the animation has no end');
  }
  /** Where playing has to begin, if not at the current time. */
  #rewoundTime(): number | null {
    const [time, rate] = [this.currentTime, this.effectiveRate];
    if (rate < 0) return time === null || time <= SLACK_MS || time > this.end ? this.#finiteEnd() : null;
    return time === null || (rate > 0 && (time < 0 || time >= this.end - SLACK_MS)) ? 0 : null;
  }
  /** https://drafts.csswg.org/web-animations-1/#play-an-animation */
  play(rewinds: boolean): void {
    this.#holdTime = (rewinds ? this.#rewoundTime() : null) ?? this.#holdTime;
    if (this.#holdTime !== null) this.startTime = null;
    if (this.#holdTime !== null || this.pendingTask || this.#pendingRate !== null) this.#schedule('play');
  }
  pause(): void {
    if (this.playState === 'paused') return;
    if (this.currentTime === null) this.#holdTime = this.rate >= 0 ? 0 : this.#finiteEnd();
    this.#schedule('pause');
  }
  reverse(): void {
    if (!this.timeline) fail('InvalidStateError', 'the animation has no timeline');
    const original = this.#pendingRate;
    this.#pendingRate = -this.effectiveRate + 0;
    try {
      this.play(true);
    } catch (error) {
      this.#pendingRate = original;
      throw error;
    }
  }
  finish(): void {
    if (this.effectiveRate === 0) fail('InvalidStateError', 'the animation stands still');
    const limit = this.effectiveRate > 0 ? this.#finiteEnd() : 0;
    this.#applyPendingRate();
    this.#seekSilently(limit);
    if (this.startTime === null && this.timeline) this.#startFrom(limit);
    if (this.startTime !== null) {
      if (this.pendingTask === 'pause') this.#holdTime = null;
      this.#completePendingTask();
    }
    this.updateFinishedState(true, true);
  }
  cancel(): void {
    if (this.playState !== 'idle') {
      if (this.pendingTask) {
        this.pendingTask = null;
        this.#applyPendingRate();
        this.ready.abort();
        this.ready = new Deferred().resolve(this.object);
      }
      this.finished.abort();
      this.finished = new Deferred();
      this.queueEvent('cancel', null, this.timeline && clock.now);
    }
    this.#holdTime = this.startTime = null;
    registry.revision++;
  }

  /** The animation is ready in the next task or frame, so no virtual time is lost. */
  runPendingTask(): void {
    if (!this.pendingTask || !this.timeline) return;
    const [time, isHeld] = [this.currentTime!, this.#holdTime !== null];
    const changesRate = this.#pendingRate !== null;
    this.#applyPendingRate();
    if (this.pendingTask === 'pause') {
      this.#holdTime = time;
      this.startTime = null;
    } else if (isHeld || changesRate) {
      this.#startFrom(time);
      this.#holdTime = this.rate === 0 ? time : null;
    }
    this.#completePendingTask();
    this.updateFinishedState();
  }

  updateFinishedState(didSeek = false, notifiesNow = false): void {
    registry.live.add(this);
    registry.revision++;
    this.followTime(didSeek, notifiesNow);
  }
  /** https://drafts.csswg.org/web-animations-1/#update-an-animations-finished-state */
  followTime(didSeek = false, notifiesNow = false): void {
    const time = didSeek ? this.currentTime : this.#runningTime;
    if (time !== null && this.startTime !== null && !this.pendingTask) {
      if (this.#isPastLimit(time, this.rate)) {
        const limit =
          this.rate > 0 ? Math.max(this.#previousTime ?? this.end, this.end) : Math.min(this.#previousTime ?? 0, 0);
        this.#holdTime = didSeek ? time : limit;
      } else if (this.rate !== 0 && this.timeline) {
        if (didSeek && this.#holdTime !== null) this.#startFrom(this.#holdTime);
        this.#holdTime = null;
      }
    }
    this.#previousTime = this.currentTime;
    if (this.playState !== 'finished') {
      if (this.finished.isSettled) this.finished = new Deferred();
    } else if (!this.finished.isSettled && notifiesNow) {
      this.#notifyFinished();
    } else if (!this.finished.isSettled && !this.#notification) {
      const notification = (this.#notification = {});
      void Promise.resolve().then(() => this.#notification === notification && this.#notifyFinished());
    }
  }
  #notifyFinished(): void {
    this.#notification = undefined;
    if (this.playState !== 'finished') return;
    this.finished.resolve(this.object);
    const { timeline, startTime, end, rate } = this;
    const endsAt =
      timeline && startTime !== null && end < Infinity ? end / rate + startTime + timeline[ORIGIN_TIME] : null;
    this.queueEvent('finish', this.currentTime, endsAt);
  }
  queueEvent(type: QueuedEvent['type'], currentTime: number | null, scheduledAt: number | null): void {
    registry.events.push({ playback: this, type, currentTime, timelineTime: this.timelineTime, scheduledAt });
  }
}
