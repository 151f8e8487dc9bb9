/** Which controls a form has. */

import { attribute } from '../../dom/attributes';
import type { Element } from '../../dom/element';
import type { Node } from '../../dom/node';
import { descendants, rootOf, versions } from '../../dom/tree';
import { buttonType, formOwner, inputType, isListed } from './kinds';
import type { Control } from './steps';

interface Members {
  controls: Control[];
  /** Those of `form.elements`, by id and by name. */
  named: Map<string, Element[]>;
}

/** The members of all forms of a tree are found in one walk. */
const indexes = new WeakMap<Node, { version: number; forms: Map<Element | null, Members> }>();
const NONE: Members = { controls: [], named: new Map() };

export const isFormElement = (control: Element): boolean => inputType(control) !== 'image';

function groupByName(elements: Element[]): Map<string, Element[]> {
  const named = new Map<string, Element[]>();
  for (const element of elements) {
    for (const name of new Set([attribute(element, 'id'), attribute(element, 'name')])) {
      if (name && !named.get(name)?.push(element)) named.set(name, [element]);
    }
  }
  return named;
}

export function membersOf(form: Element): Members {
  const root = rootOf(form);
  if (indexes.get(root)?.version !== versions.references) {
    const forms = new Map<Element | null, Members>();
    for (const [owner, controls] of Map.groupBy(descendants(root, isListed), formOwner)) {
      if (owner) forms.set(owner, { controls, named: groupByName(controls.filter(isFormElement)) });
    }
    indexes.set(root, { version: versions.references, forms });
  }
  return indexes.get(root)!.forms.get(form) ?? NONE;
}

export function defaultButton(form: Element): Element | undefined {
  return membersOf(form).controls.find((control) => buttonType(control) === 'submit');
}
