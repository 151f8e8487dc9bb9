/** https://drafts.csswg.org/cssom-view/#dom-range-getclientrects */

import { isCollapsed, type Span } from '../dom/boundaries';
import type { Text } from '../dom/character-data';
import { type Range, SPAN } from '../dom/range';
import { containsNode, nodesIn } from '../dom/range-contents';
import { DATA, PARENT } from '../dom/slots';
import { isElement, isText } from '../dom/tree';
import { clientRects } from './geometry';
import { createRectList, DOMRect, type DOMRectList, unionOf } from './rects';

/** The engine knows the lines of a text and not its letters, so a part of one is placed as if all were equally wide. */
function partOf(text: Text, from: number, to: number): DOMRect[] {
  const lines = clientRects(text);
  const unit = lines.reduce((sum, { width }) => sum + width, 0) / (text[DATA].length || 1);
  const parts = [];
  let passed = 0;
  for (const { x, y, width, height } of lines) {
    const [start, end] = [Math.max(from * unit - passed, 0), Math.min(to * unit - passed, width)];
    if (start < end || (from === to && parts.length === 0 && start <= end + 1e-6)) {
      parts.push(new DOMRect(x + start, y, Math.max(end - start, 0), height));
    }
    passed += width;
  }
  return parts;
}

function rangeRects(span: Span): DOMRect[] {
  const { start, end } = span;
  if (isCollapsed(span) && !isText(start.node)) return [];
  return nodesIn(span).flatMap((node) => {
    if (isText(node)) {
      return partOf(node, node === start.node ? start.offset : 0, node === end.node ? end.offset : node[DATA].length);
    }
    return isElement(node) && containsNode(span, node) && !containsNode(span, node[PARENT]!) ? clientRects(node) : [];
  });
}

export function getClientRects(this: Range): DOMRectList {
  return createRectList(rangeRects(this[SPAN]));
}

export function getBoundingClientRect(this: Range): DOMRect {
  return unionOf(rangeRects(this[SPAN]));
}
