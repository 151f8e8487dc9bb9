/** https://drafts.csswg.org/cssom/#the-cssstyledeclaration-interface */

import { attribute, setAttribute } from '../dom/attributes';
import type { Element } from '../dom/element';
import { toStringOrEmpty, toUnsignedLong } from '../idl/convert';
import { defineIterable } from '../idl/indexed';
import { allocate, checkCalls, defineInterface, illegalConstructor } from '../idl/interface';
import { asciiLowercase, kebabCase } from '../idl/strings';
import { native } from '../native';
import { isCarried, isImportantIn, namesIn, printBlock, propertyName, valueIn, withValue } from './block';

/** What stands behind a declaration object. */
export interface Declarations {
  names(): string[];
  text(): string;
  setText(text: string): void;
  value(name: string): string;
  isImportant(name: string): boolean;
  /** An empty value removes the property. */
  setValue(name: string, value: string, important: boolean): void;
  parentRule?: object;
}

/** Declarations that are kept as the text of a block. */
export abstract class BlockDeclarations implements Declarations {
  protected abstract read(): string;
  protected abstract write(block: string): void;

  names(): string[] {
    return [...namesIn(this.read()).keys()];
  }
  text(): string {
    return printBlock(this.read());
  }
  setText(text: string): void {
    this.write(printBlock(text));
  }
  value(name: string): string {
    return valueIn(this.read(), name);
  }
  isImportant(name: string): boolean {
    return isImportantIn(this.read(), name);
  }
  setValue(name: string, value: string, important: boolean): void {
    const before = this.read();
    if (value === '' && before === '') return;
    const after = withValue(before, name, value, important);
    if (after !== undefined && after !== before && (value !== '' || after !== printBlock(before))) this.write(after);
  }
}

class InlineDeclarations extends BlockDeclarations {
  constructor(private readonly element: Element) {
    super();
  }
  protected read(): string {
    return attribute(this.element, 'style')?.toWellFormed() ?? '';
  }
  protected write(block: string): void {
    setAttribute(this.element, 'style', block);
  }
}

const DECLARATIONS = Symbol('declarations');
const properties = new Map<string, string | null>([
  ['cssFloat', 'float'],
  // Descriptors of `@font-face`.
  ['src', 'src'],
  ['fontDisplay', 'font-display'],
  ['unicodeRange', 'unicode-range'],
]);

/** The CSS property that a key such as `marginTop` stands for, if it stands for one. */
function propertyFor(key: string | symbol): string | null {
  if (typeof key === 'symbol') return null;
  let property = properties.get(key);
  if (property === undefined) {
    const name = kebabCase(key)
      .replace(/^webkit-/, '-webkit-')
      .toWellFormed();
    const isKnown = !/^-(-|moz-|servo-)/.test(name) && (native.isProperty(name) || isCarried(name));
    properties.set(key, (property = isKnown ? name : null));
  }
  return property;
}

export class CSSStyleDeclaration {
  declare [DECLARATIONS]: Declarations;

  constructor() {
    illegalConstructor();
  }
  get cssText(): string {
    return this[DECLARATIONS].text();
  }
  set cssText(text: string) {
    this[DECLARATIONS].setText(toStringOrEmpty(text).toWellFormed());
  }
  get length(): number {
    return this[DECLARATIONS].names().length;
  }
  item(index: number): string {
    return this[DECLARATIONS].names()[toUnsignedLong(index)] ?? '';
  }
  getPropertyValue(property: string): string {
    return this[DECLARATIONS].value(propertyName(property));
  }
  getPropertyPriority(property: string): string {
    return this[DECLARATIONS].isImportant(propertyName(property)) ? 'important' : '';
  }
  setProperty(property: string, given: unknown, priority: string | null = ''): void {
    const [value, flag] = [toStringOrEmpty(given).toWellFormed(), asciiLowercase(toStringOrEmpty(priority))];
    if (value !== '' && flag !== '' && flag !== 'important') return;
    this[DECLARATIONS].setValue(propertyName(property), value, flag !== '');
  }
  removeProperty(property: string): string {
    const name = propertyName(property);
    const value = this[DECLARATIONS].value(name);
    this[DECLARATIONS].setValue(name, '', false);
    return value;
  }
  get parentRule(): object | null {
    return this[DECLARATIONS].parentRule ?? null;
  }
}
checkCalls(CSSStyleDeclaration, 'getPropertyValue setProperty');
defineInterface(CSSStyleDeclaration);
defineIterable(CSSStyleDeclaration);

// Hundreds of accessors would cost more at start-up than one proxy at the end of the prototype chain.
const ACCESSORS: ProxyHandler<object> = {
  has: (target, key) => key in target || propertyFor(key) !== null,
  get(target, key, style: CSSStyleDeclaration): unknown {
    const property = propertyFor(key);
    if (property) return style[DECLARATIONS]?.value(property);
    if (typeof key === 'string' && /^\d+$/.test(key)) return style[DECLARATIONS]?.names()[Number(key)];
    return Reflect.get(target, key, style);
  },
  set(target, key, value, style: CSSStyleDeclaration): boolean {
    const property = propertyFor(key);
    if (!property) return Reflect.set(target, key, value, style);
    style[DECLARATIONS].setValue(property, toStringOrEmpty(value).toWellFormed(), false);
    return true;
  },
};
Object.setPrototypeOf(CSSStyleDeclaration.prototype, new Proxy({}, ACCESSORS));

export function createDeclaration(declarations: Declarations): CSSStyleDeclaration {
  return Object.defineProperty(allocate(CSSStyleDeclaration), DECLARATIONS, { value: declarations });
}

export function inlineStyle(element: Element): CSSStyleDeclaration {
  return createDeclaration(new InlineDeclarations(element));
}
