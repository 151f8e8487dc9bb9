/** Audio and video, as in a browser that supports no format: https://html.spec.whatwg.org/#media-elements */

import { hasAttribute, reflect, setAttribute } from '../../dom/attributes';
import { createElement } from '../../dom/create-element';
import { current } from '../../dom/current';
import { Event, EventTarget, fire } from '../../dom/event-target';
import { fail, toDouble } from '../../idl/convert';
import { defineIterable } from '../../idl/indexed';
import {
  allocate,
  defineAttribute,
  defineInterface,
  defineInterfaces,
  enumerate,
  illegalConstructor,
} from '../../idl/interface';
import { queueTask } from '../../loop/tasks';
import { HTMLElement } from '../element';
import { crossOrigin } from './keywords';

const SETTINGS = Symbol('settings');
const DEFAULTS = { volume: 1, muted: false, currentTime: 0, playbackRate: 1, defaultPlaybackRate: 1 };
const EVENTS = {
  volume: 'volumechange',
  muted: 'volumechange',
  playbackRate: 'ratechange',
  defaultPlaybackRate: 'ratechange',
};
const FIXED = {
  paused: true,
  ended: false,
  seeking: false,
  duration: NaN,
  readyState: 0,
  networkState: 0,
  currentSrc: '',
  error: null,
};

const TRACKS = Symbol('text tracks');

/** Nothing is ever loaded, so these two are always empty. */
export class TimeRanges {
  constructor() {
    illegalConstructor();
  }
  get length(): number {
    return 0;
  }
  start(index: number): never {
    return fail('IndexSizeError', `there is no range ${index}`);
  }
  end(index: number): never {
    return this.start(index);
  }
}

export class TextTrackList extends EventTarget {
  constructor() {
    super();
    illegalConstructor();
  }
  get length(): number {
    return 0;
  }
  getTrackById(_id: string): null {
    return null;
  }
}
defineInterfaces(TimeRanges, TextTrackList);
defineIterable(TextTrackList);

export class HTMLMediaElement extends HTMLElement {
  declare [SETTINGS]?: Record<string, unknown>;
  declare [TRACKS]?: TextTrackList;

  get textTracks(): TextTrackList {
    return (this[TRACKS] ??= allocate(TextTrackList));
  }
  canPlayType(_type: string): string {
    return '';
  }
  async play(): Promise<void> {
    fail('NotSupportedError', 'HTMLMediaElement.play is not supported by this host');
  }
  /** Nothing ever plays, so these two have nothing to stop. */
  pause(): void {}
  load(): void {}
}
defineInterface(HTMLMediaElement, {
  ...enumerate(0, 'NETWORK_EMPTY NETWORK_IDLE NETWORK_LOADING NETWORK_NO_SOURCE'),
  ...enumerate(0, 'HAVE_NOTHING HAVE_METADATA HAVE_CURRENT_DATA HAVE_FUTURE_DATA HAVE_ENOUGH_DATA'),
});
reflect(
  HTMLMediaElement,
  { urls: 'src', booleans: 'autoplay loop controls defaultMuted=muted' },
  { crossOrigin, preload: { values: 'none metadata auto', missing: 'metadata' } },
);
for (const name of ['buffered', 'played', 'seekable'])
  defineAttribute(HTMLMediaElement, name, () => allocate(TimeRanges));
for (const [name, value] of Object.entries(FIXED)) defineAttribute(HTMLMediaElement, name, () => value);
for (const [name, fallback] of Object.entries(DEFAULTS)) {
  defineAttribute(
    HTMLMediaElement,
    name,
    function () {
      return this[SETTINGS]?.[name] ?? (name === 'muted' ? hasAttribute(this, 'muted') : fallback);
    },
    function (given: unknown) {
      const value = name === 'muted' ? Boolean(given) : toDouble(given);
      if (name === 'volume' && (+value < 0 || +value > 1)) fail('IndexSizeError', 'the volume is not between 0 and 1');
      const type = value !== Reflect.get(this, name) && EVENTS[name as keyof typeof EVENTS];
      (this[SETTINGS] ??= {})[name] = value;
      if (type) queueTask(() => fire(this, new Event(type)));
    },
  );
}

export class HTMLAudioElement extends HTMLMediaElement {}
export class HTMLVideoElement extends HTMLMediaElement {}
defineInterfaces(HTMLAudioElement, HTMLVideoElement);
reflect(HTMLVideoElement, { unsigned: 'width height', urls: 'poster', booleans: 'playsInline' });
for (const name of ['videoWidth', 'videoHeight']) defineAttribute(HTMLVideoElement, name, () => 0);

export function Audio(src: unknown = undefined): HTMLAudioElement {
  const audio = createElement(current.document, 'audio');
  setAttribute(audio, 'preload', 'auto');
  if (src !== undefined) setAttribute(audio, 'src', `${src}`);
  return audio as HTMLAudioElement;
}
Audio.prototype = HTMLAudioElement.prototype;
