/** The text that a person would read in an element, a line for each block. */

import { computedValue } from '../css/declaration';
import { flushLayout } from '../layout/flush';
import { native } from '../native';
import type { Element } from './element';
import { isElement, TEXT_NODE } from './node';

/** Their children are not laid out as text. */
const OPAQUE = new Set(['select', 'textarea', 'svg']);

export function collapseSpace(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}

function collect(element: Element, parts: string[]): void {
  const display = computedValue(element, 'display');
  if (display === 'none' || OPAQUE.has(element.localName)) return;
  const inline = (display.startsWith('inline') || display === 'contents') && element.localName !== 'br';
  const edge = inline ? '' : display === 'table-cell' ? ' ' : '\n';
  let shown: boolean | undefined;
  parts.push(edge);
  for (let child = element.firstChild; child; child = child.nextSibling) {
    if (isElement(child)) collect(child, parts);
    else if (child.nodeType === TEXT_NODE && (shown ??= native.isShown(element._handle))) {
      parts.push(child.textContent.replaceAll('\n', ' '));
    }
  }
  parts.push(edge);
}

export function renderedText(element: Element): string {
  flushLayout();
  const parts: string[] = [];
  collect(element, parts);
  return parts.join('').split('\n').map(collapseSpace).filter(Boolean).join('\n');
}
