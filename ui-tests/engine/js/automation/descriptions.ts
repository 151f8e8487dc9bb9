/** How elements, and what a page shows, are named in the message of a failure. */

import { computedValue } from '../view/computed';
import type { Element } from '../dom/element';
import type { Node } from '../dom/node';
import { childrenOf, descendants, isElement, TEXT_NODE } from '../dom/tree';
import { collapseSpace } from '../view/rendered-text';
import { isShown, unclippedRect } from '../view/geometry';
import { listed, MAX_LISTED, shorten } from './arguments';
import { Reading } from './names';
import { roleOf } from './roles';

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
  const collect = (element: Element): void => {
    const display = computedValue(element, 'display');
    if (display === 'none' || OPAQUE.has(element.localName)) return;
    const isInline = (display.startsWith('inline') || display === 'contents') && element.localName !== 'br';
    const edge = isInline ? '' : display === 'table-cell' ? ' ' : '\n';
    let place: keyof typeof texts | undefined;
    const endLine = (): void => {
      texts.inView += edge;
      texts.outside += edge;
    };
    endLine();
    for (const child of childrenOf(element)) {
      if (isElement(child)) collect(child);
      else if (child.nodeType === TEXT_NODE && isShown(element)) {
        // Text for screen readers only is put in a box of one pixel.
        place ??= isInView(display === 'contents' ? element.parentElement! : element, 1) ? 'inView' : 'outside';
        texts[place] += child.textContent.replaceAll('\n', ' ');
      }
    }
    endLine();
  };
  collect(root);
  const [inView, outside] = Object.values(texts).map((text) =>
    text.split('\n').map(collapseSpace).filter(Boolean).map(shorten),
  );
  return `the visible texts are ${listed(inView)}${outside.length > 0 ? `; out of view are ${listed(outside)}` : ''}`;
}

/** The names that go with a role, and then the other roles with theirs. */
export function describeRoles(scopes: Node[], wanted: string): string {
  const reading = new Reading();
  const all = scopes.flatMap((scope) =>
    descendants(scope, (element) => element.localName !== 'html' && roleOf(element) !== undefined),
  );
  const byRole = Map.groupBy(
    all.filter((element) => reading.isExposed(element)),
    (element) => roleOf(element)!,
  );
  const line = (role: string, most: number): string => {
    const elements = byRole.get(role)!;
    const names = elements.slice(0, most).map((element) => reading.nameOf(element));
    const more = elements.length > most ? ` and ${elements.length - most} more` : '';
    return `  ${role}: ${names.some(Boolean) ? names.map(shorten).join(', ') + more : `${elements.length} without a name`}`;
  };
  const hidden = all.filter((element) => roleOf(element) === wanted).length - (byRole.get(wanted)?.length ?? 0);
  const lines = [
    ...(byRole.has(wanted) ? [line(wanted, MAX_LISTED)] : []),
    ...[...byRole.keys()]
      .filter((role) => role !== wanted)
      .sort()
      .map((role) => line(role, 8)),
    ...(hidden > 0 ? [`  (and ${hidden} of the role ${wanted} that assistive technology cannot reach)`] : []),
  ];
  return lines.length > 0 ? `the roles and names are:\n${lines.join('\n')}\n` : 'there is no element with a role';
}
