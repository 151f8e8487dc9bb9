/** `element.style`, `getComputedStyle` and the `CSS` namespace. The style engine parses and prints the values. */

import type { Element } from '../dom/element';
import { kebabCase } from '../dom/reflection';
import { flushLayout } from '../layout/flush';
import { native } from '../native';

const properties = new Map<string, string | null>([['cssFloat', 'float']]);

/** The CSS property that a key such as `marginTop` stands for, if it stands for one. */
function propertyFor(key: string | symbol): string | null {
  if (typeof key === 'symbol') return null;
  let property = properties.get(key);
  if (property === undefined) {
    const name = kebabCase(key).replace(/^webkit-/, '-webkit-');
    property = !name.startsWith('--') && native.isProperty(name) ? name : null;
    properties.set(key, property);
  }
  return property;
}

export function computedValue(element: Element, property: string): string {
  if (!element.isConnected) return '';
  flushLayout();
  return native.computedStyle(element._handle, property);
}

export class CSSStyleDeclaration {
  declare _element: Element;

  constructor(element: Element) {
    Object.defineProperty(this, '_element', { value: element });
  }

  get _names(): string[] {
    return Array.from(this.cssText.matchAll(/(?:^|;)\s*([\w-]+)\s*:/g), (match) => match[1]);
  }
  get cssText(): string {
    return this._element._attributes.get('style') ?? '';
  }
  set cssText(text: string) {
    this._element._store('style', String(text ?? '').toWellFormed());
  }
  get length(): number {
    return this._names.length;
  }
  item(index: number): string {
    return this._names[index] ?? '';
  }
  getPropertyValue(property: string): string {
    return native.declarationGet(this.cssText, property);
  }
  getPropertyPriority(property: string): string {
    return new RegExp(`(^|;)\\s*${property}\\s*:[^;]*!important`).test(this.cssText) ? 'important' : '';
  }
  setProperty(property: string, value: unknown, priority?: string): void {
    const block = native.declarationSet(
      this.cssText,
      property,
      String(value ?? '').toWellFormed(),
      priority === 'important',
    );
    if (block !== undefined && block !== this.cssText) this.cssText = block;
  }
  removeProperty(property: string): string {
    const value = this.getPropertyValue(property);
    this.setProperty(property, '');
    return value;
  }
  [Symbol.iterator](): Iterator<string> {
    return this._names.values();
  }
}

// Hundreds of accessors would cost more at start-up than one proxy at the end of the prototype chain.
const accessors: ProxyHandler<object> = {
  has: (target, key) => key in target || propertyFor(key) !== null,
  get(target, key, style: CSSStyleDeclaration): unknown {
    const property = propertyFor(key);
    return property ? style.getPropertyValue(property) : Reflect.get(target, key, style);
  },
  set(target, key, value, style: CSSStyleDeclaration): boolean {
    const property = propertyFor(key);
    if (!property) return Reflect.set(target, key, value, style);
    style.setProperty(property, value);
    return true;
  },
};
Object.setPrototypeOf(CSSStyleDeclaration.prototype, new Proxy({}, accessors));

class ComputedStyle extends CSSStyleDeclaration {
  override get cssText(): string {
    return '';
  }
  override getPropertyValue(property: string): string {
    return computedValue(this._element, property);
  }
  override setProperty(): never {
    throw new DOMException('computed styles are read-only', 'NoModificationAllowedError');
  }
}

export function inlineStyle(element: Element): CSSStyleDeclaration {
  return new CSSStyleDeclaration(element);
}

export function getComputedStyle(element: Element): CSSStyleDeclaration {
  if (!element?._attributes) throw new TypeError('getComputedStyle needs an Element');
  return new ComputedStyle(element);
}

export const CSS = {
  supports: (condition: string, value?: string): boolean =>
    native.supports(value === undefined ? condition : `(${condition}: ${value})`),
  escape: (text: string): string =>
    String(text)
      .replace(/[^\w\-\u0080-\uffff]/g, '\\$&')
      .replace(/^(-?)(\d)/, '$1\\3$2 ')
      .replace(/^-$/, '\\-'),
};
