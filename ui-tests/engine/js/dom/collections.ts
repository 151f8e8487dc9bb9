/** `NodeList` and `HTMLCollection`, as snapshots, and `DOMTokenList`. */

import type { Element } from './element';

export class NodeList<T> extends Array<T> {
  static override get [Symbol.species](): ArrayConstructor {
    return Array;
  }
  item(index: number): T | null {
    return this[index] ?? null;
  }
}

export class HTMLCollection<T extends Element> extends NodeList<T> {
  namedItem(name: string): T | null {
    return this.find((element) => element.id === name || element.getAttribute('name') === name) ?? null;
  }
}

export function nodeList<T>(items: T[]): NodeList<T> {
  return Object.setPrototypeOf(items, NodeList.prototype) as NodeList<T>;
}

export function collection<T extends Element>(items: T[]): HTMLCollection<T> {
  return Object.setPrototypeOf(items, HTMLCollection.prototype) as HTMLCollection<T>;
}

function checked(token: string): string {
  const text = String(token);
  if (text === '') throw new DOMException('a token cannot be empty', 'SyntaxError');
  if (/\s/.test(text)) throw new DOMException(`the token "${text}" contains white space`, 'InvalidCharacterError');
  return text;
}

export class DOMTokenList {
  _element: Element;
  _attribute: string;
  _supported: string[];

  constructor(element: Element, attribute: string, supported: string[] = []) {
    this._element = element;
    this._attribute = attribute;
    this._supported = supported;
  }

  get _tokens(): string[] {
    return [...new Set(this.value.split(/\s+/).filter(Boolean))];
  }
  get value(): string {
    return this._element.getAttribute(this._attribute) ?? '';
  }
  set value(value: string) {
    this._element.setAttribute(this._attribute, value);
  }
  get length(): number {
    return this._tokens.length;
  }
  item(index: number): string | null {
    return this._tokens[index] ?? null;
  }
  contains(token: string): boolean {
    return this._tokens.includes(token);
  }
  supports(token: string): boolean {
    return this._supported.includes(token);
  }
  add(...tokens: string[]): void {
    this.value = [...new Set([...this._tokens, ...tokens.map(checked)])].join(' ');
  }
  remove(...tokens: string[]): void {
    const gone = tokens.map(checked);
    if (this._element.hasAttribute(this._attribute))
      this.value = this._tokens.filter((t) => !gone.includes(t)).join(' ');
  }
  toggle(token: string, force?: boolean): boolean {
    const present = this.contains(checked(token));
    const wanted = force === undefined ? !present : Boolean(force);
    if (wanted !== present) this[wanted ? 'add' : 'remove'](token);
    return wanted;
  }
  replace(token: string, replacement: string): boolean {
    if (!this.contains(token)) return false;
    this.value = this._tokens.map((each) => (each === token ? checked(replacement) : each)).join(' ');
    return true;
  }
  forEach(callback: (token: string, index: number) => void): void {
    this._tokens.forEach(callback);
  }
  values(): Iterator<string> {
    return this._tokens.values();
  }
  [Symbol.iterator](): Iterator<string> {
    return this.values();
  }
  toString(): string {
    return this.value;
  }
}
