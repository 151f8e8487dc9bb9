/** The value and selection of text fields, and `<textarea>`. */

import { Event, fire } from '../dom/event-target';
import { focusedElement } from '../dom/focus';
import { mirrorAttribute } from '../dom/mirror';
import { reflect } from '../dom/reflection';
import { native } from '../native';
import { redraw } from './appearance';
import { Control, type Flaws } from './control';
import { drawColumns } from './field-width';

export abstract class TextControl extends Control {
  declare placeholder: string;
  declare minLength: number;
  declare maxLength: number;
  /** The text, once a person or a script has set it. Until then the default shows. */
  _text: string | null = null;
  _anchor = 0;
  _focus = 0;
  /** The value before a person's edits, which `change` reports when the field is left. */
  _committed: string | null = null;

  abstract get defaultValue(): string;

  get _rawText(): string {
    return this._text ?? this.defaultValue;
  }
  get _isMasked(): boolean {
    return false;
  }
  override get _showsPlaceholder(): boolean {
    return this._isText && this._rawText === '' && this.placeholder !== '';
  }
  get selectionStart(): number {
    return Math.min(this._anchor, this._focus, this._rawText.length);
  }
  set selectionStart(start: number) {
    this.setSelectionRange(start, Math.max(start, this.selectionEnd));
  }
  get selectionEnd(): number {
    return Math.min(Math.max(this._anchor, this._focus), this._rawText.length);
  }
  set selectionEnd(end: number) {
    this.setSelectionRange(this.selectionStart, end);
  }
  get selectionDirection(): string {
    return this._focus < this._anchor ? 'backward' : 'forward';
  }
  setSelectionRange(start: number, end: number, direction?: string): void {
    const last = Math.min(Math.max(Number(end) || 0, 0), this._rawText.length);
    const first = Math.min(Math.max(Number(start) || 0, 0), last);
    [this._anchor, this._focus] = direction === 'backward' ? [last, first] : [first, last];
    redraw(this);
  }
  select(): void {
    this.setSelectionRange(0, Infinity);
  }

  _setText(text: string): void {
    if (text !== this._rawText) this._anchor = this._focus = text.length;
    this._text = text;
    redraw(this);
  }
  _commit(): void {
    const edited = this._committed !== null && this._committed !== this._rawText;
    this._committed = null;
    if (edited) fire(this, new Event('change', { bubbles: true }));
  }
  _focusChanged(focused: boolean): void {
    redraw(this);
    if (!focused) this._commit();
  }
  override _reset(): void {
    this._text = this._committed = null;
    redraw(this);
  }
  override _flaws(): Flaws {
    const { length } = this._rawText;
    return {
      valueMissing: this.required && length === 0,
      tooShort: length > 0 && length < this.minLength,
      tooLong: this.maxLength >= 0 && length > this.maxLength,
    };
  }
  override _draw(): void {
    const text = this._isMasked ? '•'.repeat(this._rawText.length) : this._rawText;
    mirrorAttribute(this, 'tt-placeholder', this._showsPlaceholder ? '' : null);
    drawColumns(this);
    const shown = this._showsPlaceholder ? this.placeholder : text;
    native.setControlText(this._handle, shown.toWellFormed(), this.localName === 'textarea');
    const offset = (index: number): number => native.encodeUtf8(text.slice(0, index).toWellFormed()).byteLength;
    if (this === focusedElement()) native.setCaret(this._handle, offset(this._anchor), offset(this._focus));
  }
}
reflect(TextControl, { strings: 'placeholder', limits: 'minLength maxLength' });

export class HTMLTextAreaElement extends TextControl {
  get type(): string {
    return 'textarea';
  }
  override get _isText(): boolean {
    return true;
  }
  get defaultValue(): string {
    return this.textContent;
  }
  set defaultValue(text: string) {
    this.textContent = text;
  }
  get value(): string {
    return this._rawText;
  }
  set value(text: unknown) {
    this._setText(String(text ?? '').replace(/\r\n?/g, '\n'));
  }
  override _childrenChanged(): void {
    redraw(this);
  }
  override _values(): string[] {
    return [this.value];
  }
}
reflect(HTMLTextAreaElement, { integers: 'rows cols' });
