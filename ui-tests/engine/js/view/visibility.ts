/** Whether an element is rendered. These questions need styles, and no layout. */

import { hasAttribute } from '../dom/attributes';
import type { Element } from '../dom/element';
import { flatAncestry } from '../dom/flat-tree';
import { PARENT } from '../dom/slots';
import { htmlName } from '../dom/tree';
import { isSummary } from '../html/focus';
import { computedValue } from './computed';

function isFolded(element: Element): boolean {
  const parent = element[PARENT] as Element;
  return htmlName(parent) === 'details' && !hasAttribute(parent, 'open') && !isSummary(element);
}

/** Whether an element has a box, or stands for its children's. */
export function isRendered(element: Element): boolean {
  return flatAncestry(element).every(
    (each) => !['', 'none'].includes(computedValue(each, 'display')) && !isFolded(each),
  );
}

export function isVisible(element: Element): boolean {
  return isRendered(element) && computedValue(element, 'visibility') === 'visible';
}

/** https://drafts.csswg.org/cssom-view/#dom-element-checkvisibility */
export function checkVisibility(element: Element, options: Record<string, unknown>): boolean {
  if (!isRendered(element) || computedValue(element, 'display') === 'contents') return false;
  const isClear = (each: Element): boolean => computedValue(each, 'opacity') === '0';
  if ((options.opacityProperty || options.checkOpacity) && flatAncestry(element).some(isClear)) return false;
  return !(options.visibilityProperty || options.checkVisibilityCSS) || isVisible(element);
}
