/** The text that a person would read in an element, a line for each block. */

import { hasAttribute } from '../dom/attributes';
import type { Element } from '../dom/element';
import { flatChildren } from '../dom/flat-tree';
import { DATA, LOCAL_NAME } from '../dom/slots';
import { descendants, isElement, isText } from '../dom/tree';
import { computedValue } from './computed';
import { isShown } from './geometry';

/** Their children are not laid out as text. */
const OPAQUE = new Set(['select', 'textarea']);

export function collapseSpace(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}

/** `box` is the nearest element around that has a box, which decides for one that has none. */
function collect(element: Element, box: Element, parts: string[]): void {
  const display = computedValue(element, 'display');
  if (display === 'none' || display === '' || OPAQUE.has(element[LOCAL_NAME])) return;
  if (element[LOCAL_NAME] === 'svg') {
    const labels = descendants(element).filter((each) => each[LOCAL_NAME] === 'text' && isShown(each));
    return void parts.push(...labels.map((label) => `\n${collapseSpace(label.textContent)}\n`));
  }
  const inline = (display.startsWith('inline') || display === 'contents') && element[LOCAL_NAME] !== 'br';
  const edge = inline ? '' : display === 'table-cell' ? ' ' : '\n';
  const own = display === 'contents' ? box : element;
  let shown = element[LOCAL_NAME] === 'details' && !hasAttribute(element, 'open') ? false : undefined;
  parts.push(edge);
  for (const child of flatChildren(element)) {
    if (isElement(child)) collect(child, own, parts);
    else if (isText(child) && (shown ??= isShown(own))) parts.push(child[DATA].replaceAll('\n', ' '));
  }
  parts.push(edge);
}

export function renderedText(element: Element): string {
  const parts: string[] = [];
  collect(element, element, parts);
  return parts.join('').split('\n').map(collapseSpace).filter(Boolean).join('\n');
}
