/** `Animation`: https://drafts.csswg.org/web-animations-1/#the-animation-interface */

import { defineEvent } from '../../dom/define-event';
import { defineHandlers, Event, EventTarget } from '../../dom/event-target';
import { fail, toDouble } from '../../idl/convert';
import { defineInterface, toInterface } from '../../idl/interface';
import { isRendered } from '../visibility';
import { AnimationEffect, MODEL } from './effect';
import { Playback, type PlayState } from './playback';
import { valuesUpTo } from './styles';
import { AnimationTimeline, defaultTimeline } from './timeline';

export const AnimationPlaybackEvent = defineEvent('AnimationPlaybackEvent', Event, {
  currentTime: null as number | null,
  timelineTime: null as number | null,
});

const isNull = (value: unknown): boolean => value === null || value === undefined;
const toTime = (value: unknown): number | null => (isNull(value) ? null : toDouble(value));
const toTimeline = (value: unknown): AnimationTimeline | null =>
  isNull(value) ? null : toInterface(value, AnimationTimeline);

interface Styled {
  style?: { setProperty(name: string, value: string): void };
}

export class Animation extends EventTarget {
  declare [MODEL]: Playback;
  #id = '';

  constructor(effect: unknown = null, timeline: unknown = defaultTimeline) {
    super();
    this[MODEL] = new Playback(this);
    this[MODEL].setTimeline(toTimeline(timeline));
    this[MODEL].setEffect(effect === null ? null : toInterface(effect, AnimationEffect)[MODEL]);
  }
  get id(): string {
    return this.#id;
  }
  set id(id: unknown) {
    this.#id = `${id}`;
  }
  get effect(): AnimationEffect | null {
    return this[MODEL].effect?.object ?? null;
  }
  set effect(effect: unknown) {
    this[MODEL].setEffect(isNull(effect) ? null : toInterface(effect, AnimationEffect)[MODEL]);
  }
  get timeline(): AnimationTimeline | null {
    return this[MODEL].timeline;
  }
  set timeline(timeline: unknown) {
    this[MODEL].setTimeline(toTimeline(timeline));
  }
  get startTime(): number | null {
    return this[MODEL].startTime;
  }
  set startTime(time: unknown) {
    this[MODEL].setStartTime(toTime(time));
  }
  get currentTime(): number | null {
    this[MODEL].followTime();
    return this[MODEL].currentTime;
  }
  set currentTime(time: unknown) {
    this[MODEL].setCurrentTime(toTime(time));
  }
  get overallProgress(): number | null {
    const { effect, currentTime, end } = this[MODEL];
    if (!effect || currentTime === null) return null;
    return end === 0 ? Number(currentTime >= 0) : Math.min(Math.max(currentTime / end, 0), 1);
  }
  get playbackRate(): number {
    return this[MODEL].rate;
  }
  set playbackRate(rate: unknown) {
    this[MODEL].setRate(toDouble(rate));
  }
  get playState(): PlayState {
    return this[MODEL].playState;
  }
  get replaceState(): string {
    return this[MODEL].replaceState;
  }
  get pending(): boolean {
    return this[MODEL].pendingTask !== null;
  }
  get ready(): Promise<unknown> {
    return this[MODEL].ready.promise;
  }
  get finished(): Promise<unknown> {
    return this[MODEL].finished.promise;
  }

  cancel(): void {
    this[MODEL].cancel();
  }
  finish(): void {
    this[MODEL].finish();
  }
  play(): void {
    this[MODEL].play(true);
  }
  pause(): void {
    this[MODEL].pause();
  }
  updatePlaybackRate(rate: unknown): void {
    this[MODEL].updateRate(toDouble(rate));
  }
  reverse(): void {
    this[MODEL].reverse();
  }
  persist(): void {
    this[MODEL].replaceState = 'persisted';
    this[MODEL].updateFinishedState();
  }
  commitStyles(): void {
    const { effect } = this[MODEL];
    if (!effect?.target) return;
    const { style } = effect.target as Styled;
    if (!style || effect.pseudoElement) fail('NoModificationAllowedError', 'the target has no style attribute');
    if (!effect.target.isConnected || !isRendered(effect.target))
      fail('InvalidStateError', 'the target is not rendered');
    for (const [longhand, value] of valuesUpTo(effect)) style.setProperty(longhand, value);
  }
}
defineInterface(Animation);
defineHandlers(Animation.prototype, 'cancel finish remove');
