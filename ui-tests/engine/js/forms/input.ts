/** `<input>`. */

import type { Activation } from '../dom/event-target';
import { mirrorAttribute, mirrorState } from '../dom/mirror';
import { descendants, type Node } from '../dom/node';
import { reflect } from '../dom/reflection';
import { URL } from '../web/url';
import { redraw } from './appearance';
import { announceChoice, type Flaws } from './control';
import { activateButton, drawFill } from './simple-controls';
import { TextControl } from './text-control';

const TEXT = new Set('text password email number search tel url'.split(' '));
/** Types whose pickers the host lacks. They are drawn and edited as plain text. */
const PICKERS = new Set('date time datetime-local month week color'.split(' '));
const BUTTONS = new Set('submit reset button'.split(' '));
const OTHERS = new Set('checkbox radio range hidden file image'.split(' '));
const NUMBER = /^-?(\d+|\d*\.\d+)([eE][-+]?\d+)?$/;

export class HTMLInputElement extends TextControl {
  declare defaultChecked: boolean;
  declare min: string;
  declare max: string;
  declare step: string;
  declare pattern: string;
  _checked: boolean | null = null;
  _indeterminate = false;

  get type(): string {
    const type = this.getAttribute('type')?.toLowerCase() ?? 'text';
    return TEXT.has(type) || OTHERS.has(type) || BUTTONS.has(type) || PICKERS.has(type) ? type : 'text';
  }
  set type(type: string) {
    this.setAttribute('type', type);
  }
  override get _isText(): boolean {
    return TEXT.has(this.type) || PICKERS.has(this.type);
  }
  override get _isMasked(): boolean {
    return this.type === 'password';
  }
  get _isCheckable(): boolean {
    return this.type === 'checkbox' || this.type === 'radio';
  }
  get _range(): { min: number; max: number; step: number } {
    const number = (text: string, fallback: number): number => (NUMBER.test(text) ? Number(text) : fallback);
    const [min, max] = this.type === 'range' ? [0, 100] : [-Infinity, Infinity];
    return {
      min: number(this.min, min),
      max: number(this.max, max),
      step: this.step === 'any' ? 0 : number(this.step, 1),
    };
  }

  get defaultValue(): string {
    return this.getAttribute('value') ?? '';
  }
  set defaultValue(value: string) {
    this.setAttribute('value', value);
  }
  get value(): string {
    if (this._isCheckable) return this.getAttribute('value') ?? 'on';
    if (this.type === 'range')
      return String(this._snap(NUMBER.test(this._rawText) ? Number(this._rawText) : undefined));
    return this.type === 'number' && !NUMBER.test(this._rawText) ? '' : this._rawText;
  }
  set value(value: unknown) {
    if (this._isText || this.type === 'range') this._setText(String(value ?? '').replace(/[\r\n]/g, ''));
    else this.setAttribute('value', value);
  }
  get valueAsNumber(): number {
    return NUMBER.test(this.value) ? Number(this.value) : NaN;
  }
  set valueAsNumber(value: number) {
    this.value = Number.isNaN(value) ? '' : value;
  }
  get checked(): boolean {
    return this._checked ?? this.defaultChecked;
  }
  set checked(checked: boolean) {
    this._check(Boolean(checked));
  }
  get indeterminate(): boolean {
    return this._indeterminate;
  }
  set indeterminate(value: boolean) {
    this._indeterminate = Boolean(value);
    redraw(this);
  }
  stepUp(count = 1): void {
    this._setText(String(this._snap((this.valueAsNumber || 0) + count * (this._range.step || 1))));
  }
  stepDown(count = 1): void {
    this.stepUp(-count);
  }

  /** The nearest allowed value; without one, the middle of the range. */
  _snap(value: number | undefined): number {
    const { min, max, step } = this._range;
    const [wanted, base] = [value ?? (min + max) / 2, Number.isFinite(min) ? min : 0];
    const stepped = step > 0 ? base + Math.round((wanted - base) / step) * step : wanted;
    return Number(Math.max(min, Math.min(max, stepped)).toPrecision(12));
  }
  /** The radio buttons of which only one can be checked, this one included. */
  _group(): HTMLInputElement[] {
    const same = (other: Node): boolean =>
      other instanceof HTMLInputElement &&
      other.type === 'radio' &&
      other.name === this.name &&
      other.form === this.form;
    const group =
      this.type === 'radio' && this.name !== '' ? (descendants(this.getRootNode(), same) as HTMLInputElement[]) : [];
    return group.length > 0 ? group : [this];
  }
  // React replaces `checked` on each input to tell its own writes from a person's, so the host goes around it.
  _check(checked: boolean): void {
    for (const input of checked ? this._group() : [this]) {
      input._checked = checked && input === this;
      redraw(input);
    }
  }
  _isTabStop(): boolean {
    return this.type !== 'radio' || (this._group().find((input) => input.checked) ?? this._group()[0]) === this;
  }

  override _activate(): Activation | undefined {
    if (BUTTONS.has(this.type)) return activateButton(this);
    if (!this._isCheckable || this._disabled) return undefined;
    const [was, mixed, chosen] = [this.checked, this._indeterminate, this._group().find((input) => input.checked)];
    this._check(this.type === 'radio' || !was);
    this._indeterminate = false;
    return (proceed) => {
      if (proceed) return void ((this.type === 'checkbox' || !was) && this.isConnected && announceChoice(this));
      this._indeterminate = mixed;
      this._check(was);
      chosen?._check(true);
    };
  }
  override _isFixed(attribute: string): boolean {
    return attribute === 'type' || (attribute === 'value' && BUTTONS.has(this.type));
  }
  override _mirrorValue(name: string, value: string): string | null {
    return name === 'type' && this._isText && !TEXT.has(value) ? 'text' : value;
  }
  override _draw(): void {
    if (this._isText) return super._draw();
    if (this._isCheckable) mirrorState(this, 'checked', this.checked);
    if (this.type !== 'range') return;
    const { min, max } = this._range;
    mirrorAttribute(this, 'tt-range', '');
    drawFill(this, (this.valueAsNumber - min) / (max - min));
  }
  override _reset(): void {
    this._checked = null;
    super._reset();
  }
  override _values(): string[] {
    return BUTTONS.has(this.type) || (this._isCheckable && !this.checked) ? [] : [this.value];
  }
  override _flaws(): Flaws {
    if (this._isCheckable) return { valueMissing: this.required && !this._group().some((input) => input.checked) };
    if (!this._isText) return {};
    const [text, number, { min, max }] = [
      this._rawText,
      this.type === 'number' ? this.valueAsNumber : NaN,
      this._range,
    ];
    if (text === '') return super._flaws();
    return {
      ...super._flaws(),
      typeMismatch:
        this.type === 'email' ? !/^[^\s@]+@[^\s@]+$/.test(text) : this.type === 'url' && !URL.canParse(text),
      patternMismatch: this.pattern !== '' && !new RegExp(`^(?:${this.pattern})$`, 'u').test(text),
      badInput: this.type === 'number' && Number.isNaN(number),
      rangeUnderflow: number < min,
      rangeOverflow: number > max,
      stepMismatch: number >= min && number <= max && this._snap(number) !== number,
    };
  }
}
reflect(HTMLInputElement, { strings: 'min max step pattern accept', booleans: 'defaultChecked=checked multiple' });
