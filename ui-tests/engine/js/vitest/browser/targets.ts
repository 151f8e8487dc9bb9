/** Waits, as Playwright does, until a selector has one element that an action can be done on. */

import { pointOn } from '../../automation/actionable';
import { input } from '../../automation/gestures';
import { describeElement } from '../../automation/descriptions';
import { NotYet, observe } from '../../automation/steps';
import { current } from '../../dom/current';
import type { Element } from '../../dom/element';
import { boundingRect, isShown, unclippedRect } from '../../view/geometry';
import { scrollIntoView, type Vector } from '../../view/scroll';
import { clock } from '../../loop/tasks';
import { wait } from '../node/timers';

export const FRAME_MS = 17;
/** Playwright's own default, for an action outside a test. */
const TIMEOUT_MS = 30_000;
const RETRY_DELAYS_MS = [20, 100, 100, 500];

interface Engine {
  parseSelector(selector: string): unknown;
  querySelectorAll(selector: unknown, root: unknown): Element[];
}

/** The selector engine of `@vitest/browser`, which is Playwright's. */
export const selectors = { engine: undefined as unknown as Engine };

export interface Options {
  timeout?: number;
  force?: boolean;
  position?: Vector;
}

/** Does input between promise jobs, so that the app can react to each event before the next. */
export async function perform<T>(name: string, work: () => T): Promise<T> {
  const result = await observe(name, work);
  // In a browser the answer takes a while to come back, in which short timers and a frame run.
  await wait(FRAME_MS);
  return result;
}

function only(selector: string): Element | NotYet {
  const found = selectors.engine.querySelectorAll(selectors.engine.parseSelector(selector), current.document);
  if (found.length === 0) return new NotYet(() => 'no element matches');
  if (found.length === 1) return found[0];
  const shown = found.slice(0, 10).map(describeElement).join(', ');
  throw new Error(`strict mode violation: ${selector} resolved to ${found.length} elements: ${shown}`);
}

export async function until<T>(
  selector: string,
  options: Options,
  check: (element: Element) => T | NotYet,
): Promise<T> {
  const timeout = options.timeout || TIMEOUT_MS;
  const deadline = clock.now + timeout;
  for (let tries = 0; ; tries++) {
    const element = only(selector);
    const result = element instanceof NotYet ? element : check(element);
    if (!(result instanceof NotYet)) return result;
    if (clock.now >= deadline) {
      const message = `Timeout ${timeout}ms exceeded while waiting for ${selector}: ${result.explain()}`;
      throw Object.assign(new Error(message), { name: 'TimeoutError' });
    }
    await wait(Math.min(RETRY_DELAYS_MS[tries] ?? RETRY_DELAYS_MS.at(-1), deadline - clock.now));
  }
}

export const attached = (selector: string, options: Options = {}): Promise<Element> =>
  until(selector, options, (element) => element);

/** An element that shows and is enabled, wherever it is. */
export function usable(selector: string, options: Options, mustBeEditable: boolean): Promise<Element> {
  return until(selector, options, (element) => {
    const isReadOnly = mustBeEditable && element.matches('input[readonly], textarea[readonly]');
    const fault =
      (!isShown(element) && 'is not visible') ||
      (element.matches(':disabled') && 'is disabled') ||
      (isReadOnly && 'is read-only');
    return fault && !options.force ? new NotYet(() => `${describeElement(element)} ${fault}`) : element;
  });
}

/** Scrolls the element into view, and gives the point for the pointer once the element has stopped moving. */
export function pointFor(selector: string, options: Options, needsEnabled: boolean): Promise<Vector> {
  let lastBox = '';
  return until(selector, options, (element) => {
    const [whole, shown] = [boundingRect(element), unclippedRect(element).rect];
    if (shown.width < whole.width - 1 || shown.height < whole.height - 1) {
      input(() => scrollIntoView(element, { block: 'center', inline: 'nearest', behavior: 'instant' }));
    }
    const { x, y, width, height } = boundingRect(element);
    const { position = { x: width / 2, y: height / 2 } } = options;
    const wanted = { x: x + position.x, y: y + position.y };
    if (options.force)
      return width * height > 0 ? wanted : new NotYet(() => `${describeElement(element)} is not visible`);
    const [before, box] = [lastBox, (lastBox = [x, y, width, height].join())];
    if (before !== box) return new NotYet(() => `${describeElement(element)} is still moving`);
    const point = pointOn(element, needsEnabled);
    return point instanceof NotYet || !options.position ? point : wanted;
  });
}
