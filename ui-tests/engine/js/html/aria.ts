/** The properties for ARIA's attributes: https://w3c.github.io/aria/#ARIAMixin */

import { attribute, setAttribute } from '../dom/attributes';
import type { Element } from '../dom/element';
import { toNullableString } from '../idl/convert';
import { defineAttribute, type Interface, words } from '../idl/interface';

const NAMES = `Atomic AutoComplete BrailleLabel BrailleRoleDescription Busy Checked ColCount ColIndex ColIndexText ColSpan
  Current Description Disabled Expanded HasPopup Hidden Invalid KeyShortcuts Label Level Live Modal MultiLine
  MultiSelectable Orientation Placeholder PosInSet Pressed ReadOnly Relevant Required RoleDescription RowCount RowIndex
  RowIndexText RowSpan Selected SetSize Sort ValueMax ValueMin ValueNow ValueText`;

export const ariaProperties = (): string[] => ['role', ...words(NAMES).map((name) => `aria${name}`)];

export function reflectAria(type: Interface<Element>): void {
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
