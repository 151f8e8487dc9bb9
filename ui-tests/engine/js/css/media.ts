/** The viewport's size, and `matchMedia`. */

import { current } from '../dom/current';
import { defineHandlers, Event, EventTarget, fire } from '../dom/event-target';
import { MediaQueryListEvent } from '../dom/events';
import { layoutState } from '../layout/flush';
import { native } from '../native';

type Listener = (event: Event) => unknown;

/** One list for each query, with what it last reported. */
const lists = new Map<string, { list: MediaQueryList; matched: boolean }>();
let resized = false;

export class MediaQueryList extends EventTarget {
  media = '';

  get matches(): boolean {
    return native.matchMedia(this.media);
  }
  addListener(listener: Listener): void {
    this.addEventListener('change', listener);
  }
  removeListener(listener: Listener): void {
    this.removeEventListener('change', listener);
  }
}
defineHandlers(MediaQueryList.prototype, 'change');

export function matchMedia(query: string): MediaQueryList {
  const media = String(query);
  if (!lists.has(media)) {
    const list = Object.assign(new MediaQueryList(), { media });
    lists.set(media, { list, matched: list.matches });
  }
  return lists.get(media)!.list;
}

export function setViewport(viewport: typeof current.viewport): void {
  current.viewport = viewport;
  native.setViewport(viewport.width, viewport.height, viewport.scale);
  resized = layoutState.dirty = true;
}

export function deliverMediaChanges(): void {
  if (!resized) return;
  resized = false;
  if (current.document.readyState === 'complete') fire(current.window, new Event('resize'));
  for (const entry of lists.values()) {
    const { media, matches } = entry.list;
    if (matches === entry.matched) continue;
    entry.matched = matches;
    fire(entry.list, new MediaQueryListEvent('change', { media, matches }));
  }
}
