/** The extension points of HTML: what it tells the layer that draws, and what it has to ask of that layer. */

import type { Element } from '../dom/element';
import { notify } from '../dom/steps';
import { versions } from '../dom/tree';

export const htmlSteps = {
  /** Something that shows, or that a selector can see, has changed, and it is not in the tree. */
  stateChanged: [] as ((element: Element) => void)[],
};

export function stateChanged(element: Element): void {
  versions.any++;
  notify(htmlSteps.stateChanged, element);
}

/** Without this, images, scripts and links neither load nor fail, as in jsdom. */
export const resources = { areFetched: true };

/** The wiring file fills these in. */
export const presentation = {} as {
  /** Whether an element has a box, or stands for its children's. */
  isRendered(element: Element): boolean;
  isVisible(element: Element): boolean;
  reveal(element: Element): void;
  innerText(element: Element): string;
  /** A canvas's 2D context. */
  contextOf(canvas: Element): object;
};
