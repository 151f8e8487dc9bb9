/** Finds the point at which a person could reach an element, or says what is in the way. */

import { current } from '../dom/current';
import type { Element } from '../dom/element';
import { isInert } from '../html/focus';
import { flatAncestry } from '../dom/flat-tree';
import { receiverAt } from '../input/pointer';
import { clientRects, type DOMRect, isShown, unclippedRect } from '../view/geometry';
import type { Vector } from '../view/scroll';
import { computedValue } from '../view/computed';
import { describeElement } from './descriptions';
import { NotYet } from './not-yet';
import { disablerOf } from './states';

const centreOf = (rect: DOMRect): Vector => ({ x: rect.x + rect.width / 2, y: rect.y + rect.height / 2 });

function whyHidden(element: Element): string {
  for (const each of flatAncestry(element)) {
    const rules = [
      ['display', 'none'],
      ['visibility', 'hidden'],
      ['opacity', '0'],
    ];
    const rule = rules.find(([property, value]) => computedValue(each, property) === value);
    if (rule) return `${describeElement(each)} has ${rule.join(': ')}`;
  }
  return 'it has no area';
}

function reaches(hit: Element, element: Element): boolean {
  const isItsLabel = (each: Element): boolean => each.localName === 'label' && Reflect.get(each, 'control') === element;
  return flatAncestry(hit).some((each) => each === element || isItsLabel(each));
}

/** The centre of the element, or of the part of it that shows when the centre is clipped away. */
export function pointOn(element: Element, needsEnabled: boolean): Vector | NotYet {
  const blocked = (reason: () => string): NotYet => new NotYet(() => `${describeElement(element)} ${reason()}`);
  // With `display: contents` an element has no box, and is reached through those of its children.
  const [box = computedValue(element, 'display') === 'contents' ? unclippedRect(element).rect : undefined] =
    clientRects(element);
  // A transparent control laid over its own drawing is a common pattern, so opacity alone is no obstacle.
  const transparent = box !== undefined && box.width * box.height > 0 && computedValue(element, 'opacity') === '0';
  if (!box || box.width * box.height === 0 || !(transparent || isShown(element))) {
    const { clippedBy } = box ? unclippedRect(element) : { clippedBy: null };
    return blocked(() =>
      clippedBy && box && box.width * box.height > 0
        ? `is clipped by ${describeElement(clippedBy)}`
        : `is not visible: ${whyHidden(element)}`,
    );
  }
  const disabled = needsEnabled && disablerOf(element);
  if (disabled)
    return blocked(() =>
      disabled === element ? 'is disabled' : `is inside ${describeElement(disabled)}, which is disabled`,
    );
  const { rect, clippedBy } = unclippedRect(element);
  if (rect.width <= 0 || rect.height <= 0) {
    const obstacle =
      clippedBy && clippedBy !== current.document.documentElement ? describeElement(clippedBy) : 'the viewport';
    return blocked(() => `is clipped by ${obstacle}; scroll it into view first`);
  }
  if (isInert(element)) return blocked(() => 'is inert, or behind a modal dialog');
  const centre = centreOf(box);
  const point =
    centre.x > rect.left && centre.x < rect.right && centre.y > rect.top && centre.y < rect.bottom
      ? centre
      : centreOf(rect);
  const hit = receiverAt(point);
  if (reaches(hit, element)) return point;
  if (computedValue(element, 'pointer-events') === 'none')
    return blocked(() => `has pointer-events: none, so ${describeElement(hit)} takes its input`);
  return blocked(() => `is covered by ${describeElement(hit)} at (${Math.round(point.x)}, ${Math.round(point.y)})`);
}
