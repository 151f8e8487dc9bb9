/** The accessibility tree as text, for snapshots. */

import { computedValue } from '../view/computed';
import type { Element } from '../dom/element';
import type { Node } from '../dom/node';
import { flatChildren, flatParent } from '../dom/flat-tree';
import { descendants, isElement, TEXT_NODE } from '../dom/tree';
import { collapseSpace } from '../view/rendered-text';
import { words } from '../idl/interface';
import { Reading } from './names';
import { lenientRoleOf } from './roles';
import { inputTypeOf, isChecked, isDisabled } from './states';

/** The roles that these elements have by themselves would only break up the text, so they are not written. */
const PLAIN = new Set(words('caption code dd del dfn dt em ins mark math meter strong sub sup svg time'));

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

function valueOf(element: Element, role = ''): string | undefined {
  if (element.localName === 'select') {
    const chosen = descendants(element, (option) => Reflect.get(option, 'selected') === true);
    return chosen.map((option) => Reflect.get(option, 'label')).join(', ');
  }
  const isControl = ['input', 'textarea', 'progress'].includes(element.localName);
  if (!isControl || ['button', 'checkbox', 'radio', 'switch'].includes(role)) return undefined;
  const value = String(Reflect.get(element, 'value'));
  return inputTypeOf(element) === 'password' ? '•'.repeat(value.length) : value;
}

type Item = string | { head: string; items: Item[] };

function itemsOf(node: Node, reading: Reading): Item[] {
  if (!isElement(node))
    return node.nodeType === TEXT_NODE && computedValue(flatParent(node) as Element, 'visibility') === 'visible'
      ? [node.textContent]
      : [];
  if (reading.isPruned(node)) return [];
  const role =
    reading.isExposed(node) && (node.hasAttribute('role') || !PLAIN.has(node.localName))
      ? lenientRoleOf(node)
      : undefined;
  const value = valueOf(node, role);
  const items = value === undefined ? flatChildren(node).flatMap((child) => itemsOf(child, reading)) : [value];
  if (!role)
    return computedValue(node, 'display') === 'inline' || node.localName === 'slot' ? items : [' ', ...items, ' '];
  const name = role === 'row' && !node.matches('[aria-label], [aria-labelledby]') ? '' : reading.nameOf(node);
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
  return tidy(itemsOf(root, new Reading()))
    .flatMap((item) => print(item, ''))
    .join('\n');
}
