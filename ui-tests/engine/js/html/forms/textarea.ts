/** https://html.spec.whatwg.org/#the-textarea-element */

import { hasAttribute, reflect } from '../../dom/attributes';
import { replaceAllWithText } from '../../dom/mutation';
import { ON_CHILDREN, ON_CLONE } from '../../dom/slots';
import type { Node } from '../../dom/node';
import { childText } from '../../dom/tree';
import { toStringOrEmpty } from '../../idl/convert';
import { defineInterfaces, include } from '../../idl/interface';
import { HTMLElement } from '../element';
import { stateChanged } from '../steps';
import { Autofilled, Labelable, ListedElement } from './control';
import { DEFAULT_TEXT, fieldOf, isMutable, lengthFlaws, resetText, setText, TextField, textOf } from './field';
import { ENTRIES, type Entry, FLAWS, RESET } from './steps';
import type { Flaws } from './validity';

const normalized = (text: string): string => text.replace(/\r\n?/g, '\n');

export class HTMLTextAreaElement extends HTMLElement {
  get type(): string {
    return 'textarea';
  }
  get defaultValue(): string {
    return childText(this);
  }
  set defaultValue(text: string) {
    replaceAllWithText(this, `${text}`);
  }
  get value(): string {
    return normalized(textOf(this));
  }
  set value(text: string) {
    setText(this, normalized(toStringOrEmpty(text)));
  }
  get textLength(): number {
    return normalized(textOf(this)).length;
  }

  [DEFAULT_TEXT](): string {
    return normalized(childText(this));
  }
  override [ON_CHILDREN](): void {
    stateChanged(this);
  }
  override [ON_CLONE](copy: Node): void {
    fieldOf(copy as HTMLElement).text = fieldOf(this).text;
  }
  [RESET](): void {
    resetText(this);
  }
  [ENTRIES](name: string): Entry[] {
    return [[name, textOf(this)]];
  }
  [FLAWS](): Flaws {
    const text = textOf(this);
    return {
      valueMissing: text === '' && hasAttribute(this, 'required') && isMutable(this),
      ...lengthFlaws(this, text),
    };
  }
}
defineInterfaces(HTMLTextAreaElement);
for (const mixin of [ListedElement, Labelable, Autofilled, TextField]) include(mixin, HTMLTextAreaElement);
reflect(HTMLTextAreaElement, { positiveOrDefault: 'rows:2 cols:20', strings: 'wrap' });
