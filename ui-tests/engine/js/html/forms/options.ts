/** A select's list of options, and which of them are selected: https://html.spec.whatwg.org/#concept-select-option-list */

import { attribute, hasAttribute } from '../../dom/attributes';
import type { Element } from '../../dom/element';
import { removeItem } from '../../dom/list-sources';
import type { Node } from '../../dom/node';
import { DATA, FIRST, LOCAL_NAME } from '../../dom/slots';
import { ancestorNamed, descendants, findElement, following, htmlName, isText } from '../../dom/tree';
import { parseInteger, stripAndCollapse } from '../../idl/strings';
import { stateChanged } from '../steps';
import { isDisabled } from './kinds';

const SELECTED = Symbol('selectedness');
const STATE = Symbol('select');

type Option = Element & { [SELECTED]?: boolean };

interface SelectState {
  /** These two are dropped by changes that they cannot follow at little cost. */
  options?: Element[];
  indexes?: Map<Element, number>;
  selected: Set<Element>;
  version: number;
}

const isOption = (node: Node): boolean => htmlName(node) === 'option';
const stateOf = (select: Element & { [STATE]?: SelectState }): SelectState =>
  (select[STATE] ??= { selected: new Set(), version: 0 });

export const selectOf = (node: Node): Element | null => ancestorNamed(node, 'select');
export const isSelected = (option: Option): boolean => option[SELECTED] === true;
export const versionOf = (select: Element): number => stateOf(select).version;

export function optionsOf(select: Element): Element[] {
  return (stateOf(select).options ??= descendants(select, isOption));
}

export function indexOfOption(select: Element, option: Element): number {
  const state = stateOf(select);
  state.indexes ??= new Map(optionsOf(select).map((each, index) => [each, index]));
  return state.indexes.get(option) ?? -1;
}

export function selectedOptionsOf(select: Element): Element[] {
  return [...stateOf(select).selected].sort((a, b) => indexOfOption(select, a) - indexOfOption(select, b));
}

export function optionText(option: Element): string {
  let text = '';
  for (
    let node = option[FIRST];
    node !== null;
    node = following(node, option, (node as Element)[LOCAL_NAME] !== 'script')
  ) {
    if (isText(node)) text += node[DATA];
  }
  return stripAndCollapse(text);
}

export const optionLabel = (option: Element): string => attribute(option, 'label') ?? optionText(option);
export const optionValue = (option: Element): string => attribute(option, 'value') ?? optionText(option);

export function isDropDown(select: Element): boolean {
  return !hasAttribute(select, 'multiple') && (parseInteger(attribute(select, 'size')) ?? 1) <= 1;
}

/** In a select for one option, selecting one deselects the other. */
export function setSelected(option: Option, selected: boolean, select = selectOf(option)): void {
  option[SELECTED] = selected;
  stateChanged(option);
  if (select === null) return;
  const state = stateOf(select);
  state.selected.delete(option);
  if (selected && !hasAttribute(select, 'multiple'))
    for (const other of state.selected) setSelected(other, false, select);
  if (selected) state.selected.add(option);
  state.version++;
  stateChanged(select);
}

export function selectOnly(select: Element, chosen: Element[]): void {
  for (const option of stateOf(select).selected) setSelected(option, false, select);
  for (const option of chosen) setSelected(option, true, select);
}

/** https://html.spec.whatwg.org/#ask-for-a-reset */
export function askForReset(select: Element | null): void {
  if (select === null) return;
  const { selected } = stateOf(select);
  if (selected.size > 1 && !hasAttribute(select, 'multiple'))
    setSelected(selectedOptionsOf(select).at(-1)!, true, select);
  const first =
    selected.size === 0 && isDropDown(select) && findElement(select, (each) => isOption(each) && !isDisabled(each));
  if (first) setSelected(first, true, select);
}

/** A subtree has been put under `parent`, or taken from it. */
export function optionsMoved(root: Element, parent: Node, inserted: boolean): void {
  const select = htmlName(parent) === 'select' ? (parent as Element) : selectOf(parent);
  if (select === null) return;
  const state = stateOf(select);
  const isLast = inserted && isOption(root) && following(root, select, false) === null;
  if (isLast) state.options?.push(root);
  else if (!inserted && isOption(root) && state.options?.includes(root)) removeItem(state.options, root);
  else state.options = undefined;
  state.indexes = undefined;
  state.version++;
  for (const option of isOption(root) ? [root] : descendants(root, isOption)) {
    if (!inserted) state.selected.delete(option);
    else if (isSelected(option)) setSelected(option, true, select);
  }
  askForReset(select);
  stateChanged(select);
}
