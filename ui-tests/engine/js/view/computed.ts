/** Computed styles: https://drafts.csswg.org/cssom/#dom-window-getcomputedstyle */

import type * as declarations from '../cssom/declaration';
import { type Element, toElement } from '../dom/element';
import { fail, toNullableString } from '../idl/convert';
import { loadModule } from '../idl/lazy';
import { NONE, native } from '../native';
import { handleOf } from './geometry';

let longhands: string[] | undefined;

export function computedValue(element: Element, property: string): string {
  const handle = handleOf(element);
  return handle === NONE ? '' : native.computedStyle(handle, property);
}

/** Also for a property that Stylo lacks. Some of those reach it as `--tt-NAME`; of the rest only `style` is known. */
export function propertyValue(element: Element, property: string): string {
  const value = computedValue(element, property);
  // Blitz gives these keywords the names of a draft that no browser follows.
  if (/^(align|justify|place)-/.test(property)) return value.replaceAll('flow-', 'flex-');
  if (value !== '' || property.startsWith('--') || native.isProperty(property) || handleOf(element) === NONE)
    return value;
  const carried = computedValue(element, `--tt-${property.replace(/^-webkit-/, '')}`);
  if (carried !== '' || !element.hasAttribute('style')) return carried;
  return (
    (Reflect.get(element, 'style') as declarations.CSSStyleDeclaration | undefined)?.getPropertyValue(property) ?? ''
  );
}

function readOnly(): never {
  return fail('NoModificationAllowedError', 'computed styles are read-only');
}

class ComputedDeclarations implements declarations.Declarations {
  constructor(
    private readonly element: Element,
    private readonly pseudo: string | null,
  ) {}

  names(): string[] {
    const isKnown = this.pseudo === null || this.pseudo === 'before' || this.pseudo === 'after';
    const isPrefixed = (name: string): number => Number(name.startsWith('-'));
    longhands ??= native.computedNames().sort((a, b) => isPrefixed(a) - isPrefixed(b));
    return isKnown && handleOf(this.element) !== NONE ? longhands : [];
  }
  text(): string {
    return '';
  }
  value(name: string): string {
    const { element, pseudo } = this;
    if (pseudo === null) return propertyValue(element, name);
    if (this.names().length === 0) return '';
    return native.computedPseudoStyle(handleOf(element), pseudo, name) ?? (name === 'content' ? 'none' : '');
  }
  isImportant(): boolean {
    return false;
  }
  setText = readOnly;
  setValue = readOnly;
}

export function getComputedStyle(
  element: Element,
  pseudoElement: string | null = null,
): declarations.CSSStyleDeclaration {
  const pseudo = /^::?(.*)/s.exec(toNullableString(pseudoElement) ?? '')?.[1].toLowerCase() ?? null;
  const { createDeclaration } = loadModule<typeof declarations>('cssom/declaration.ts');
  return createDeclaration(new ComputedDeclarations(toElement(element), pseudo));
}
