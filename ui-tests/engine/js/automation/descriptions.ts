/** How elements, and what a page shows, are named in the message of a failure. */

import { computedValue } from '../view/computed';
import type { Element } from '../dom/element';
import { flatChildren } from '../dom/flat-tree';
import { isElement, TEXT_NODE } from '../dom/tree';
import { collapseSpace } from '../view/rendered-text';
import { isShown, unclippedRect } from '../view/geometry';
import { listed, shorten } from './arguments';

/** Their children are not laid out as text. */
const OPAQUE = new Set(['select', 'textarea', 'svg']);

export function describeElement(element: Element): string {
  const attributes = ['id', 'data-testid', 'class', 'role'].filter((name) => element.hasAttribute(name));
  return `<${[element.localName, ...attributes.map((name) => `${name}=${shorten(element.getAttribute(name)!)}`)].join(' ')}>`;
}

/** Whether more than `area` square pixels of it are inside the viewport and whatever clips it. */
export function isInView(element: Element, area = 0): boolean {
  const { width, height } = unclippedRect(element).rect;
  return isShown(element) && width > 0 && width * height > area;
}

/** The lines of text under an element, with those that are scrolled or clipped away apart from the rest. */
export function describeTexts(root: Element): string {
  const texts = { inView: '', outside: '' };
  /** `outer` is the nearest element around that has a box. */
  const collect = (element: Element, outer: Element): void => {
    const display = computedValue(element, 'display');
    if (display === 'none' || OPAQUE.has(element.localName)) return;
    const isInline = (display.startsWith('inline') || display === 'contents') && element.localName !== 'br';
    const edge = isInline ? '' : display === 'table-cell' ? ' ' : '\n';
    const box = display === 'contents' ? outer : element;
    let place: keyof typeof texts | undefined;
    const endLine = (): void => {
      texts.inView += edge;
      texts.outside += edge;
    };
    endLine();
    for (const child of flatChildren(element)) {
      if (isElement(child)) collect(child, box);
      else if (child.nodeType === TEXT_NODE && isShown(box)) {
        // Text for screen readers only is put in a box of one pixel.
        place ??= isInView(box, 1) ? 'inView' : 'outside';
        texts[place] += child.textContent.replaceAll('\n', ' ');
      }
    }
    endLine();
  };
  collect(root, root);
  const [inView, outside] = Object.values(texts).map((text) =>
    text.split('\n').map(collapseSpace).filter(Boolean).map(shorten),
  );
  return `the visible texts are ${listed(inView)}${outside.length > 0 ? `; out of view are ${listed(outside)}` : ''}`;
}
