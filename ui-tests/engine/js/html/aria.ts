/** The properties for ARIA's attributes: https://w3c.github.io/aria/#ARIAMixin */

import { attribute, setAttribute } from '../dom/attributes';
import { type Element, toElement } from '../dom/element';
import { elementById } from '../dom/indexes';
import { rootOf, shadowContains } from '../dom/tree';
import { toNullableString, toSequence } from '../idl/convert';
import { defineAttribute, type Interface, words } from '../idl/interface';
import { splitOnWhitespace } from '../idl/strings';

const NAMES = `Atomic AutoComplete BrailleLabel BrailleRoleDescription Busy Checked ColCount ColIndex ColIndexText ColSpan
  Current Description Disabled Expanded HasPopup Hidden Invalid KeyShortcuts Label Level Live Modal MultiLine
  MultiSelectable Orientation Placeholder PosInSet Pressed ReadOnly Relevant Required RoleDescription RowCount RowIndex
  RowIndexText RowSpan Selected SetSize Sort ValueMax ValueMin ValueNow ValueText`;

export const ariaProperties = (): string[] => ['role', ...words(NAMES).map((name) => `aria${name}`)];

/** These refer to elements: by id in the attribute, or directly when they are set as properties. */
const REFERENCES = `ActiveDescendantElement ControlsElements DescribedByElements DetailsElements ErrorMessageElements
  FlowToElements LabelledByElements OwnsElements`;

export const ariaReferences = (): string[] => words(REFERENCES).map((name) => `aria${name}`);

/** https://html.spec.whatwg.org/#attr-associated-elements */
function reflectElements(type: Interface<Element>, property: string): void {
  const name = `aria-${property
    .slice(4)
    .replace(/Elements?$/, '')
    .toLowerCase()}`;
  const isList = property.endsWith('s');
  const explicit = new WeakMap<Element, Element[]>();
  defineAttribute(
    type,
    property,
    function () {
      const ids = attribute(this, name);
      if (ids === null) return null;
      const given = ids === '' ? explicit.get(this)?.filter((other) => shadowContains(rootOf(other), this)) : undefined;
      const found =
        given ?? (isList ? splitOnWhitespace(ids) : [ids]).flatMap((id) => elementById(rootOf(this), id) ?? []);
      return isList ? Object.freeze(found) : (found[0] ?? null);
    },
    function (value: unknown) {
      if (value === null || value === undefined) explicit.delete(this);
      else explicit.set(this, isList ? toSequence(value, toElement) : [toElement(value)]);
      setAttribute(this, name, explicit.has(this) ? '' : null);
    },
  );
}

export function reflectAria(type: Interface<Element>): void {
  for (const property of ariaReferences()) reflectElements(type, property);
  for (const property of ariaProperties()) {
    const name = property === 'role' ? property : `aria-${property.slice(4).toLowerCase()}`;
    defineAttribute(
      type,
      property,
      function () {
        return attribute(this, name);
      },
      function (value: unknown) {
        setAttribute(this, name, toNullableString(value));
      },
    );
  }
}
