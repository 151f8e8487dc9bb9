/** https://html.spec.whatwg.org/#rendered-text-collection-steps */

import type { Element } from '../dom/element';
import type { Node } from '../dom/node';
import { DATA, LOCAL_NAME, NEXT } from '../dom/slots';
import { childrenOf, descendantText, elementFrom, htmlName, isElement, isText } from '../dom/tree';
import { computedValue } from './computed';
import { isRendered } from './visibility';

const REPLACED = new Set([
  'img',
  'input',
  'textarea',
  'iframe',
  'canvas',
  'video',
  'audio',
  'object',
  'progress',
  'meter',
]);

function transformed(text: string, transform: string): string {
  if (transform === 'uppercase') return text.toUpperCase();
  if (transform === 'lowercase') return text.toLowerCase();
  return transform === 'capitalize'
    ? text.replace(/(?<![\p{L}\p{N}'’])\p{L}/gu, (letter) => letter.toUpperCase())
    : text;
}

/** Collapses white space as lines are laid out: none at the start or the end of one, and never two in a row. */
class Collector {
  text = '';
  private breaks = 0;
  private space = false;
  private atLineStart = true;

  literal(text: string): void {
    if (this.breaks > 0 && this.text !== '') this.text += '\n'.repeat(this.breaks);
    else if (this.space) this.text += ' ';
    this.text += text;
    this.breaks = 0;
    this.space = false;
    this.atLineStart = false;
  }
  separator(text: string): void {
    this.space = false;
    this.literal(text);
    this.atLineStart = true;
  }
  requireBreaks(count: number): void {
    this.breaks = Math.max(this.breaks, count);
    this.space = false;
    this.atLineStart = true;
  }
  /** A box inside a line, whose own white space is trimmed. */
  atomic(fill: () => void): void {
    if (this.space) this.literal('');
    this.atLineStart = true;
    fill();
    this.space = this.atLineStart = false;
  }
  words(text: string, keepsBreaks: boolean): void {
    for (const part of text.match(/[ \t\r\n]+|[^ \t\r\n]+/g) ?? []) {
      if (keepsBreaks && part.includes('\n')) this.separator(part.replace(/[^\n]/g, ''));
      else if (/^[ \t\r\n]/.test(part)) this.space = !this.atLineStart;
      else this.literal(part);
    }
  }
}

function collectChildren(element: Element, collector: Collector): void {
  if (REPLACED.has(htmlName(element))) return;
  const isList = htmlName(element) === 'select' || htmlName(element) === 'optgroup';
  const isVisible = !isList && computedValue(element, 'visibility') === 'visible';
  for (const child of childrenOf(element)) {
    if (isElement(child)) collect(child, collector, isList);
    if (!isText(child) || !isVisible || child[DATA] === '') continue;
    const text = transformed(child[DATA], computedValue(element, 'text-transform'));
    const collapse = computedValue(element, 'white-space-collapse');
    if (collapse === 'preserve' || collapse === 'break-spaces') collector.literal(text);
    else collector.words(text, collapse === 'preserve-breaks');
  }
}

function isFollowedBy(node: Node | null, display: string): boolean {
  for (let next = elementFrom(node![NEXT], NEXT); next; next = elementFrom(next[NEXT], NEXT)) {
    const own = computedValue(next, 'display');
    if (own === display || (display === 'table-row' && own.endsWith('-group') && next.childElementCount > 0))
      return true;
  }
  return false;
}

function collect(element: Element, collector: Collector, isOption: boolean): void {
  const display = isOption ? 'block' : computedValue(element, 'display');
  if (display === 'none' || display === '') return;
  if (element[LOCAL_NAME] === 'br') return collector.separator('\n');
  const isPart = display.startsWith('table-') && display !== 'table-caption';
  const isInline = display.startsWith('inline') || display.startsWith('ruby') || display === 'contents';
  const breaks = htmlName(element) === 'p' ? 2 : Number(!isInline && !isPart);
  const fill = (): void => collectChildren(element, collector);
  if (breaks > 0) collector.requireBreaks(breaks);
  if (display.startsWith('inline-') || display === 'table-cell' || (isInline && REPLACED.has(htmlName(element))))
    collector.atomic(fill);
  else if (isPart)
    childrenOf(element)
      .filter(isElement)
      .forEach((child) => collect(child, collector, false));
  else fill();
  if (breaks > 0) collector.requireBreaks(breaks);
  if (display === 'table-cell' && isFollowedBy(element, display)) collector.separator('\t');
  const isGrouped = display === 'table-row' && computedValue(element.parentElement!, 'display').endsWith('-group');
  if (
    display === 'table-row' &&
    (isFollowedBy(element, display) || (isGrouped && isFollowedBy(element.parentNode, display)))
  ) {
    collector.separator('\n');
  }
}

export function innerText(element: Element): string {
  if (!isRendered(element)) return descendantText(element);
  const collector = new Collector();
  collectChildren(element, collector);
  return collector.text;
}
