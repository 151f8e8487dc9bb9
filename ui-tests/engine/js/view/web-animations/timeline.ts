/** Timelines, which all follow the page's clock: https://drafts.csswg.org/web-animations-1/#timelines */

import { toDictionary, toDouble } from '../../idl/convert';
import { defineInterface, INTERNAL, requireInternal } from '../../idl/interface';
import { clock } from '../../loop/tasks';

export const ORIGIN_TIME = Symbol('origin time');

export class AnimationTimeline {
  declare [ORIGIN_TIME]: number;

  constructor(key?: unknown) {
    requireInternal(key);
  }
  get currentTime(): number {
    return clock.now - this[ORIGIN_TIME];
  }
}
defineInterface(AnimationTimeline);

export class DocumentTimeline extends AnimationTimeline {
  constructor(options: { originTime?: unknown } | undefined = undefined) {
    super(INTERNAL);
    this[ORIGIN_TIME] = toDouble(toDictionary(options).originTime ?? 0);
  }
}
defineInterface(DocumentTimeline);

export const defaultTimeline = new DocumentTimeline();
