/** Checkedness, and the groups of radio buttons: https://html.spec.whatwg.org/#radio-button-group */

import { attribute, hasAttribute } from '../../dom/attributes';
import type { Element } from '../../dom/element';
import { SCOPE } from '../../dom/slots';
import { descendants, inTreeOrder, rootOf, versions } from '../../dom/tree';
import { stateChanged } from '../steps';
import { formOwner, inputType } from './kinds';

export const CHECKED = Symbol('checkedness');
const LISTED_AS = Symbol('listed as');
type Checkable = Element & { [CHECKED]?: boolean; [LISTED_AS]?: string };

/** The connected radio buttons by name, so that finding a group needs no walk over the page. */
const byName = new Map<string, Set<Element>>();
/** Those of them that are checked, or were. */
const checkedByName = new Map<string, Set<Element>>();

export const isChecked = (input: Checkable): boolean => input[CHECKED] === true;
const groupName = (input: Element): string => (inputType(input) === 'radio' && attribute(input, 'name')) || '';

export function areInOneGroup(a: Element, b: Element): boolean {
  const name = groupName(a);
  return name !== '' && name === groupName(b) && formOwner(a) === formOwner(b) && rootOf(a) === rootOf(b);
}

function members(input: Element, index: Map<string, Set<Element>>): Element[] {
  if (groupName(input) === '') return [input];
  const root = rootOf(input);
  const candidates =
    input[SCOPE] === null ? [root as Element, ...descendants(root)] : [...(index.get(groupName(input)) ?? [])];
  return candidates.filter((other) => areInOneGroup(input, other));
}

/** In tree order, with the button itself. */
export function groupOf(input: Element): Element[] {
  return members(input, byName).sort(inTreeOrder);
}

/** Whether each button's group is required, for as long as nothing changes. */
let required = { version: -1, answers: new WeakMap<Element, boolean>() };

export function isGroupRequired(input: Element): boolean {
  if (required.version !== versions.any) required = { version: versions.any, answers: new WeakMap() };
  if (!required.answers.has(input)) {
    const group = members(input, byName);
    const answer = group.some((member) => hasAttribute(member, 'required'));
    for (const member of group) required.answers.set(member, answer);
  }
  return required.answers.get(input)!;
}

export function checkedInGroup(input: Element): Element | undefined {
  return members(input, checkedByName).find(isChecked);
}

function setListed(index: Map<string, Set<Element>>, name: string, input: Element, listed: boolean): void {
  if (listed) index.set(name, (index.get(name) ?? new Set<Element>()).add(input));
  else if (index.get(name)?.delete(input) && index.get(name)!.size === 0) index.delete(name);
}

/** To be called when anything that decides an input's group has changed. */
export function regroup(input: Checkable): void {
  const [old, name] = [input[LISTED_AS], input[SCOPE] === null ? '' : groupName(input)];
  if (old) for (const index of [byName, checkedByName]) setListed(index, old, input, false);
  if (old || name) input[LISTED_AS] = name;
  if (name) setListed(byName, name, input, true);
  if (isChecked(input)) setChecked(input, true);
}

// React replaces `checked` on each input to tell its own writes from a person's, so the host goes around it.
export function setChecked(input: Checkable, checked: boolean): void {
  const rivals = checked ? members(input, checkedByName).filter((other) => other !== input && isChecked(other)) : [];
  for (const rival of rivals) setChecked(rival, false);
  input[CHECKED] = checked;
  if (input[LISTED_AS]) setListed(checkedByName, input[LISTED_AS], input, checked);
  stateChanged(input);
}
