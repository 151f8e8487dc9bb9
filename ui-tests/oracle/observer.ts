/** What is compared. This one file runs in both engines. */

import type { Ui } from '@timetrial/test';

export interface Observation {
  /** x, y, width and height of each visible element in the viewport, by its path. */
  boxes: Record<string, number[]>;
  /** The visible text, the values of the controls, and where the focus is. */
  text: string[];
  /** Since the last observation, each with its target, and its key or the pointer's place. */
  events: string[];
  scale: number;
}

export type Step = Observation & { name: string; picture?: string };

declare global {
  var observe: () => Observation;
}

/** Starts to record events, and defines `observe`. It is sent to Chromium as text, so it uses nothing around it. */
export function installObserver(): void {
  const types = `pointerover pointerenter pointerout pointerleave pointermove pointerdown pointerup gotpointercapture
    lostpointercapture mouseover mouseenter mouseout mouseleave mousemove mousedown mouseup click dblclick contextmenu wheel
    keydown keypress keyup beforeinput input change submit reset focus blur focusin focusout scroll transitionrun
    transitionstart transitionend transitioncancel animationstart animationend hashchange popstate resize`;
  const events: string[] = [];

  // Vite moves a page's scripts into its head.
  const counts = (element: Element): boolean => element.localName !== 'script';

  function pathOf(element: Element): string {
    const parent = element.parentElement;
    if (!parent || element === document.body) return element.localName;
    return `${pathOf(parent)}>${element.localName}:${[...parent.children].filter(counts).indexOf(element)}`;
  }

  function detailOf(event: Event): string {
    if (event instanceof KeyboardEvent) return ` ${JSON.stringify(event.key)} ${event.code}`;
    return event instanceof MouseEvent ? ` button ${event.button} @${event.clientX},${event.clientY}` : '';
  }

  function record(event: Event): void {
    const { type, target } = event;
    events.push(`${type} ${target instanceof Element ? pathOf(target) : 'page'}${detailOf(event)}`);
  }

  function visit(element: Element, path: string, seen: Observation): void {
    const { display, visibility } = getComputedStyle(element);
    // Chromium keeps the boxes of what a closed `<details>` hides.
    if (display === 'none' || element.matches('details:not([open]) > :not(summary)')) return;
    const { x, y, width, height } = element.getBoundingClientRect();
    const shown = visibility === 'visible' && width * height > 0;
    if (shown && x < innerWidth && y < innerHeight && x + width > 0 && y + height > 0)
      seen.boxes[path] = [x, y, width, height];
    if (shown && element.matches('input, select, textarea')) {
      const { value, checked = false } = element as HTMLInputElement;
      seen.text.push(`value ${value} ${checked}`);
    }
    if (element.matches('defs, select, textarea')) return;
    let index = 0;
    for (const child of element.childNodes) {
      if (child instanceof Element && counts(child)) visit(child, `${path}>${child.localName}:${index++}`, seen);
      else if (shown && child instanceof Text && child.data.trim()) seen.text.push(child.data.trim());
    }
  }

  // Chromium sends no enter or leave event unless a node listens for it.
  for (const type of types.split(/\s+/))
    (/enter|leave/.test(type) ? document : window).addEventListener(type, record, { capture: true, passive: false });
  globalThis.observe = () => {
    const seen = {
      boxes: {},
      text: [`focus ${pathOf(document.activeElement ?? document.body)}`],
      events: events.splice(0),
      scale: devicePixelRatio,
    };
    visit(document.body, 'body', seen);
    return seen;
  };
}

/**
 * The same `ui`, which calls `after` when each of its steps has finished. The script's own pictures and stored
 * snapshots are passed over, since the oracle takes pictures of its own.
 */
export function watched(ui: Ui, after: (name: string) => unknown): Ui {
  const wrap = <T extends object>(subject: T, label: string): T =>
    new Proxy(subject, {
      get(target, key): unknown {
        const member: unknown = Reflect.get(target, key);
        if (['screenshot', 'expectScreenshot', 'expectAccessibilityTree'].includes(String(key)))
          return async () => void (await after(String(key)));
        if (key === 'keyboard') return wrap(member as object, 'keyboard ');
        if (typeof member !== 'function' || String(key).startsWith('_')) return member;
        return (...given: unknown[]) => {
          const name = `${label}${String(key)}(${given.filter((value) => typeof value !== 'object').join(', ')})`;
          const result: unknown = member.apply(target, given);
          if (result instanceof Promise) return result.then(async (value) => (await after(name), value));
          return result && wrap(result, `${name} `);
        };
      },
    });
  return wrap(ui, '');
}
