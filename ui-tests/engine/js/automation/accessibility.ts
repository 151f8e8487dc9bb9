/** Roles and names after WAI-ARIA and its HTML mapping, and the tree that they make. */

import { computedValue } from '../css/declaration';
import { current } from '../dom/current';
import type { Element } from '../dom/element';
import { childrenOf, elementAncestry, isElement, type Node, TEXT_NODE } from '../dom/node';
import { collapseSpace } from '../dom/rendered-text';
import { Control } from '../forms/control';
import { HTMLInputElement } from '../forms/input';
import { HTMLSelectElement } from '../forms/select';

const pairs = (text: string): Map<string, string> =>
  new Map(text.split(/\s+/).map((pair) => pair.split(':') as [string, string]));

const TAG_ROLES =
  pairs(`article:article aside:complementary blockquote:blockquote button:button details:group dialog:dialog
  fieldset:group figure:figure form:form h1:heading h2:heading h3:heading h4:heading h5:heading h6:heading hr:separator
  li:listitem main:main menu:list nav:navigation ol:list optgroup:group option:option output:status p:paragraph
  progress:progressbar search:search summary:button table:table tbody:rowgroup td:cell textarea:textbox tfoot:rowgroup
  th:columnheader thead:rowgroup tr:row ul:list`);
const INPUT_ROLES =
  pairs(`button:button submit:button reset:button image:button checkbox:checkbox radio:radio range:slider
  number:spinbutton search:searchbox`);
const NAMED_BY_CONTENT = new Set(
  'button cell checkbox columnheader gridcell heading link menuitem menuitemcheckbox menuitemradio option radio row rowheader switch tab tooltip treeitem'.split(
    ' ',
  ),
);
const SECTIONS = ['article', 'aside', 'main', 'nav', 'section'];

export function roleOf(element: Element): string | undefined {
  const [explicit, tag] = [element.getAttribute('role')?.trim().split(/\s+/)[0], element.localName];
  if (explicit) return explicit === 'none' || explicit === 'presentation' ? undefined : explicit;
  if (element instanceof HTMLInputElement)
    return INPUT_ROLES.get(element.type) ?? (element._isText ? 'textbox' : undefined);
  if (element instanceof HTMLSelectElement) return element.multiple ? 'listbox' : 'combobox';
  if (tag === 'a') return element.hasAttribute('href') ? 'link' : undefined;
  if (tag === 'img') return element.getAttribute('alt') === '' ? undefined : 'img';
  if (tag === 'section') return authoredName(element) ? 'region' : undefined;
  if (tag !== 'header' && tag !== 'footer') return TAG_ROLES.get(tag);
  if (elementAncestry(element).some(({ localName }) => SECTIONS.includes(localName))) return undefined;
  return tag === 'header' ? 'banner' : 'contentinfo';
}

function hidesSubtree(element: Element): boolean {
  return element.getAttribute('aria-hidden') === 'true' || computedValue(element, 'display') === 'none';
}

export function isExposed(element: Element): boolean {
  return !elementAncestry(element).some(hidesSubtree) && computedValue(element, 'visibility') === 'visible';
}

function contentText(node: Node, except?: Node): string {
  if (!isElement(node)) return node.nodeType === TEXT_NODE ? node.textContent : '';
  if (node === except || hidesSubtree(node)) return '';
  const text = node.getAttribute('aria-label') ?? node.getAttribute('alt') ?? childText(node, except);
  return computedValue(node, 'display') === 'inline' ? text : ` ${text} `;
}

function childText(element: Element, except?: Node): string {
  return childrenOf(element)
    .map((child) => contentText(child, except))
    .join('');
}

function authoredName(element: Element): string {
  const sources = (element.getAttribute('aria-labelledby') ?? '')
    .split(/\s+/)
    .flatMap((id) => current.document.getElementById(id) ?? []);
  const referenced = sources.map((source) => source.getAttribute('aria-label') ?? childText(source)).join(' ');
  return collapseSpace(referenced) || collapseSpace(element.getAttribute('aria-label') ?? '');
}

function nativeName(element: Element): string {
  const caption = element.children.find(({ localName }) => ['legend', 'caption', 'figcaption'].includes(localName));
  const labels = caption ? [caption] : element instanceof Control ? element.labels : [];
  if (labels.length > 0) return labels.map((label) => childText(label, element)).join(' ');
  return (
    element.getAttribute(element instanceof HTMLInputElement && roleOf(element) === 'button' ? 'value' : 'alt') ?? ''
  );
}

export function nameOf(element: Element): string {
  const fromContent = (): string =>
    NAMED_BY_CONTENT.has(roleOf(element) ?? '') ? collapseSpace(childText(element)) : '';
  const fallback = element.getAttribute('title') ?? element.getAttribute('placeholder') ?? '';
  return authoredName(element) || collapseSpace(nativeName(element)) || fromContent() || collapseSpace(fallback);
}

export function isChecked(element: Element): boolean {
  return element instanceof HTMLInputElement && element._isCheckable
    ? element.checked
    : element.getAttribute('aria-checked') === 'true';
}

export function isDisabled(element: Element): boolean {
  return element._disabled || element.getAttribute('aria-disabled') === 'true';
}

function statesOf(element: Element): string[] {
  const flags = ['selected', 'expanded', 'pressed'].filter((state) => element.getAttribute(`aria-${state}`) === 'true');
  const level = element.getAttribute('aria-level') ?? /^h([1-6])$/.exec(element.localName)?.[1];
  return [
    isChecked(element) && 'checked',
    isDisabled(element) && 'disabled',
    ...flags,
    level && `level=${level}`,
  ].filter(Boolean) as string[];
}

function valueOf(element: Element): string | undefined {
  if (element instanceof HTMLSelectElement) return element.selectedOptions.map(({ label }) => label).join(', ');
  if (element instanceof HTMLInputElement && element._isMasked) return '•'.repeat(element.value.length);
  const valued =
    element instanceof Control && (element._isText || ['slider', 'progressbar'].includes(roleOf(element) ?? ''));
  return valued ? String(Reflect.get(element, 'value')) : undefined;
}

type Item = string | { head: string; items: Item[] };

function itemsOf(node: Node): Item[] {
  if (!isElement(node))
    return node.nodeType === TEXT_NODE && computedValue(node.parentElement!, 'visibility') === 'visible'
      ? [node.textContent]
      : [];
  if (hidesSubtree(node)) return [];
  const role = computedValue(node, 'visibility') === 'visible' ? roleOf(node) : undefined;
  const value = valueOf(node);
  const items = value === undefined ? childrenOf(node).flatMap(itemsOf) : [value];
  if (!role) return computedValue(node, 'display') === 'inline' ? items : [' ', ...items, ' '];
  const name = role === 'row' ? authoredName(node) : nameOf(node);
  const head = [role, ...(name ? [JSON.stringify(name)] : []), ...statesOf(node).map((state) => `[${state}]`)].join(
    ' ',
  );
  return [{ head, items: tidy(items).filter((item) => item !== name) }];
}

/** Joins runs of text, and drops the empty ones. */
function tidy(items: Item[]): Item[] {
  const merged: Item[] = [];
  for (const item of items)
    merged.push(typeof item === 'string' && typeof merged.at(-1) === 'string' ? (merged.pop() as string) + item : item);
  return merged.map((item) => (typeof item === 'string' ? collapseSpace(item) : item)).filter(Boolean);
}

function print(item: Item, indent: string): string[] {
  if (typeof item === 'string') return [`${indent}- text: ${item}`];
  const { head, items } = item;
  if (items.length === 1 && typeof items[0] === 'string') return [`${indent}- ${head}: ${items[0]}`];
  return [`${indent}- ${head}${items.length > 0 ? ':' : ''}`, ...items.flatMap((child) => print(child, `${indent}  `))];
}

/** The accessibility tree under an element, a line for each node. */
export function accessibilityTree(root: Element): string {
  return tidy(itemsOf(root))
    .flatMap((item) => print(item, ''))
    .join('\n');
}
