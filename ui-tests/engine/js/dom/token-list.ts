/** https://dom.spec.whatwg.org/#interface-domtokenlist */

import { fail, toUnsignedLong } from '../idl/convert';
import { defineIterable, legacyHandler } from '../idl/indexed';
import { allocate, defineInterfaces, illegalConstructor } from '../idl/interface';
import { asciiLowercase, splitOnWhitespace } from '../idl/strings';
import { attribute, setAttribute } from './attributes';
import type { Element } from './element';

const STATE = Symbol('state');

interface State {
  element: Element;
  name: string;
  supported?: string;
  /** The attribute's value when it was last split. */
  text: string | null;
  tokens: string[];
}

function tokensOf(state: State): string[] {
  const text = attribute(state.element, state.name);
  if (text !== state.text) state.tokens = [...new Set(splitOnWhitespace(text ?? ''))];
  state.text = text;
  return state.tokens;
}

function update(state: State, tokens: string[]): void {
  if (tokens.length > 0 || state.text !== null) setAttribute(state.element, state.name, [...new Set(tokens)].join(' '));
}

function checked(given: unknown): string {
  const token = `${given}`;
  if (token === '') fail('SyntaxError', 'a token cannot be empty');
  if (/[ \t\n\f\r]/.test(token)) fail('InvalidCharacterError', `the token "${token}" contains white space`);
  return token;
}

export class DOMTokenList {
  declare [STATE]: State;

  constructor() {
    illegalConstructor();
  }
  get length(): number {
    return tokensOf(this[STATE]).length;
  }
  item(index: number): string | null {
    return tokensOf(this[STATE])[toUnsignedLong(index)] ?? null;
  }
  contains(token: string): boolean {
    return tokensOf(this[STATE]).includes(`${token}`);
  }
  add(...tokens: string[]): void {
    const state = this[STATE];
    update(state, tokensOf(state).concat(tokens.map(checked)));
  }
  remove(...tokens: string[]): void {
    const [state, gone] = [this[STATE], tokens.map(checked)];
    const kept = tokensOf(state).filter((token) => !gone.includes(token));
    update(state, kept);
  }
  toggle(given: string, force: boolean | undefined = undefined): boolean {
    const [state, token] = [this[STATE], checked(given)];
    const tokens = tokensOf(state);
    const present = tokens.includes(token);
    const wanted = force === undefined ? !present : Boolean(force);
    if (wanted !== present) update(state, wanted ? [...tokens, token] : tokens.filter((each) => each !== token));
    return wanted;
  }
  replace(given: string, replacement: string): boolean {
    if (`${replacement}` === '') checked('');
    const [state, token, next] = [this[STATE], checked(given), checked(replacement)];
    if (!tokensOf(state).includes(token)) return false;
    const replaced = state.tokens.map((each) => (each === token ? next : each));
    update(state, replaced);
    return true;
  }
  supports(token: string): boolean {
    const { supported, name } = this[STATE];
    if (supported === undefined) throw new TypeError(`the ${name} attribute has no list of supported tokens`);
    return splitOnWhitespace(supported).includes(asciiLowercase(`${token}`));
  }
  get value(): string {
    return attribute(this[STATE].element, this[STATE].name) ?? '';
  }
  set value(value: string) {
    setAttribute(this[STATE].element, this[STATE].name, `${value}`);
  }
  toString(): string {
    return this.value;
  }
}
defineInterfaces(DOMTokenList);
defineIterable(DOMTokenList, true);

const HANDLER = legacyHandler<DOMTokenList>({ items: (list) => tokensOf(list[STATE]) });

export function createTokenList(element: Element, name: string, supported?: string): DOMTokenList {
  const list = allocate(DOMTokenList);
  list[STATE] = { element, name, supported, text: null, tokens: [] };
  return new Proxy(list, HANDLER);
}
