/** The viewport's size, and `matchMedia`: https://drafts.csswg.org/cssom-view/#the-mediaquerylist-interface */

import { current } from '../dom/current';
import { defineHandlers, Event, EventTarget, fire } from '../dom/event-target';
import { MediaQueryListEvent } from '../dom/events';
import { requireArguments } from '../idl/convert';
import { allocate, defineInterfaces, illegalConstructor } from '../idl/interface';
import { native } from '../native';
import { printRule } from './natives';
import { cssomSteps } from './steps';

type Listener = (event: Event) => unknown;

const QUERY = Symbol('query');
/** One list for each query, with what it last reported. */
const lists = new Map<string, { list: MediaQueryList; matched: boolean }>();
let resized = false;
/** The size that a page loads at is no resize. */
let announces = false;

/** The canonical form of a list of media queries. */
export function printMedia(text: string): string {
  const printed = text.includes('{') ? undefined : printRule(`@media ${text} {}`);
  return printed === undefined ? 'not all' : printed.slice('@media '.length, printed.lastIndexOf('{')).trim();
}

export class MediaQueryList extends EventTarget {
  declare [QUERY]: string;

  constructor() {
    super();
    illegalConstructor();
  }
  get media(): string {
    return printMedia(this[QUERY]);
  }
  get matches(): boolean {
    return native.matchMedia(this[QUERY]);
  }
  addListener(listener: Listener | null): void {
    this.addEventListener('change', listener);
  }
  removeListener(listener: Listener | null): void {
    this.removeEventListener('change', listener);
  }
}
defineInterfaces(MediaQueryList);
defineHandlers(MediaQueryList.prototype, 'change');

export function matchMedia(given: string): MediaQueryList {
  requireArguments(arguments.length, 1);
  const query = `${given}`.toWellFormed();
  if (!lists.has(query)) {
    const list = Object.assign(allocate(MediaQueryList), { [QUERY]: query });
    lists.set(query, { list, matched: list.matches });
  }
  return lists.get(query)!.list;
}

export function setViewport(viewport: typeof current.viewport): void {
  current.viewport = viewport;
  native.setViewport(viewport.width, viewport.height, viewport.scale);
  resized = true;
  announces ||= current.document.readyState === 'complete';
  for (const subscriber of cssomSteps.viewportChanged) subscriber();
}

export function deliverMediaChanges(): void {
  if (!resized) return;
  resized = false;
  if (announces) fire(current.window, new Event('resize'));
  announces = false;
  for (const entry of lists.values()) {
    const { matches } = entry.list;
    if (matches === entry.matched) continue;
    entry.matched = matches;
    fire(entry.list, new MediaQueryListEvent('change', { media: entry.list.media, matches }));
  }
}
