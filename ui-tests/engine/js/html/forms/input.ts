/** https://html.spec.whatwg.org/#the-input-element */

import { attribute, hasAttribute, reflect, setAttribute } from '../../dom/attributes';
import type { Element } from '../../dom/element';
import { ACTIVATE, type Activation } from '../../dom/event-target';
import { elementById } from '../../dom/indexes';
import type { Node } from '../../dom/node';
import { ON_ATTRIBUTE, ON_CLONE, ON_CONNECT, ON_DISCONNECT, ON_INSERT, SCOPE } from '../../dom/slots';
import { htmlName, rootOf } from '../../dom/tree';
import { fail, toLong, toStringOrEmpty } from '../../idl/convert';
import { defineInterfaces, include, toInterface } from '../../idl/interface';
import { loadModule } from '../../idl/lazy';
import { HTMLElement } from '../element';
import { stateChanged } from '../steps';
import { activateButton, Submitter } from './button';
import { Autofilled, Labelable, ListedElement, WithPicker } from './control';
import { DEFAULT_TEXT, fieldOf, hasSelection, moveCaret, resetText, setText, TextField, textOf } from './field';
import type * as fileLists from './files';
import { numberOf, sanitize, stepBy, valueFlaws, valueOf } from './input-values';
import { buttonType, inputType, isDisabled, typeKeyword } from './kinds';
import { CHECKED, checkedInGroup, isChecked, isGroupRequired, regroup, setChecked } from './radios';
import { SCALES } from './scales';
import { announceChoice, ENTRIES, type Entry, FLAWS, RESET } from './steps';
import type { Flaws } from './validity';

const CHECKED_IS_DIRTY = Symbol('dirty checkedness');
const INDETERMINATE = Symbol('indeterminate');

type Mode = 'value' | 'default' | 'default/on' | 'filename';

const MODES: Record<string, Mode | undefined> = {
  hidden: 'default',
  submit: 'default',
  image: 'default',
  reset: 'default',
  button: 'default',
  checkbox: 'default/on',
  radio: 'default/on',
  file: 'filename',
};
const DATE_TYPES = ['date', 'month', 'week', 'time'];

const modeOf = (type: string): Mode => MODES[type] ?? 'value';
const files = (): typeof fileLists => loadModule('html/forms/files.ts');
const isRequired = (input: Element): boolean => hasAttribute(input, 'required');

function readValue(input: Element): string {
  const type = inputType(input);
  const mode = modeOf(type);
  if (mode === 'value') return valueOf(input, type);
  if (mode !== 'filename') return attribute(input, 'value') ?? (mode === 'default' ? '' : 'on');
  const first = files().filesOf(input).item(0);
  return first ? `C:\\fakepath\\${first.name}` : '';
}

/** https://html.spec.whatwg.org/#input-type-change */
function changeType(input: Element, from: string, to: string): void {
  const state = fieldOf(input);
  const { text } = state;
  const carried = text !== null && modeOf(from) === 'value' ? sanitize(input, text, from) : null;
  state.text = carried !== null && modeOf(to) === 'value' ? sanitize(input, carried, to) : null;
  if (carried && modeOf(to).startsWith('default')) setAttribute(input, 'value', carried);
  if (from === 'file') files().clearFiles(input);
  if (hasSelection(input) && !['text', 'search', 'url', 'tel', 'password'].includes(from)) moveCaret(input, 0, 0);
}

function check(input: HTMLInputElement, checked: boolean): void {
  input[CHECKED_IS_DIRTY] = true;
  setChecked(input, checked);
}

function activateCheckable(input: HTMLInputElement, isRadio: boolean): Activation {
  const [was, mixed, chosen] = [isChecked(input), input[INDETERMINATE], isRadio && checkedInGroup(input)];
  check(input, isRadio || !was);
  if (!isRadio) input[INDETERMINATE] = false;
  return (proceed) => {
    if (proceed) return void (!(isRadio && was) && input[SCOPE] !== null && announceChoice(input));
    input[INDETERMINATE] = mixed;
    setChecked(input, was);
    if (chosen && inputType(chosen) === 'radio') setChecked(chosen, true);
  };
}

export class HTMLInputElement extends HTMLElement {
  declare [CHECKED]?: boolean;
  declare [CHECKED_IS_DIRTY]?: boolean;
  declare [INDETERMINATE]?: boolean;

  get type(): string {
    return inputType(this);
  }
  set type(type: string) {
    setAttribute(this, 'type', `${type}`);
  }
  get value(): string {
    return readValue(this);
  }
  set value(given: string) {
    const [value, mode] = [toStringOrEmpty(given), modeOf(inputType(this))];
    if (mode === 'value') setText(this, sanitize(this, value));
    else if (mode !== 'filename') setAttribute(this, 'value', value);
    else if (value === '') files().clearFiles(this);
    else fail('InvalidStateError', 'the value of a file input can only be set to the empty string');
  }
  get valueAsNumber(): number {
    return SCALES[inputType(this)] ? numberOf(this) : NaN;
  }
  set valueAsNumber(given: number) {
    const number = +given;
    if (Math.abs(number) === Infinity) throw new TypeError('the value is infinite');
    const scale =
      SCALES[inputType(this)] ?? fail('InvalidStateError', `an input of type ${inputType(this)} has no number`);
    setText(this, sanitize(this, Number.isNaN(number) ? '' : scale.format(number)));
  }
  get valueAsDate(): Date | null {
    const type = inputType(this);
    const number = DATE_TYPES.includes(type) ? numberOf(this) : NaN;
    return Number.isNaN(number)
      ? null
      : new Date(type === 'month' ? SCALES.date!.parse(`${valueOf(this)}-01`) : number);
  }
  set valueAsDate(date: Date | null) {
    const type = inputType(this);
    if (date !== null && date !== undefined && typeof date !== 'object') throw new TypeError('the value is not a Date');
    if (!DATE_TYPES.includes(type)) fail('InvalidStateError', `an input of type ${type} has no date`);
    const time = date ? Date.prototype.getTime.call(date) : NaN;
    const format =
      type === 'month' ? (day: number): string => SCALES.date!.format(day).slice(0, -3) : SCALES[type]!.format;
    setText(this, Number.isNaN(time) ? '' : format(time));
  }
  get checked(): boolean {
    return isChecked(this);
  }
  set checked(checked: boolean) {
    check(this, Boolean(checked));
  }
  get indeterminate(): boolean {
    return this[INDETERMINATE] === true;
  }
  set indeterminate(value: boolean) {
    this[INDETERMINATE] = Boolean(value);
    stateChanged(this);
  }
  get files(): fileLists.FileList | null {
    return inputType(this) === 'file' ? files().filesOf(this) : null;
  }
  set files(list: fileLists.FileList | null) {
    if (list === null || list === undefined) return;
    toInterface(list, files().FileList);
    if (inputType(this) === 'file') files().setFiles(this, list);
  }
  get list(): Element | null {
    const named = elementById(rootOf(this), attribute(this, 'list') ?? '');
    return htmlName(named) === 'datalist' && modeOf(inputType(this)) === 'value' && inputType(this) !== 'password'
      ? named
      : null;
  }
  stepUp(count = 1): void {
    stepBy(this, toLong(count));
  }
  stepDown(count = 1): void {
    stepBy(this, -toLong(count));
  }

  [DEFAULT_TEXT](): string {
    return sanitize(this, attribute(this, 'value') ?? '');
  }
  override [ON_ATTRIBUTE](name: string, value: string | null, old: string | null): void {
    if (name === 'type' && typeKeyword(old) !== typeKeyword(value))
      changeType(this, typeKeyword(old), typeKeyword(value));
    if (name === 'type' || name === 'name' || name === 'form') regroup(this);
    if (name === 'checked' && !this[CHECKED_IS_DIRTY]) setChecked(this, value !== null);
    const state = inputType(this) === 'range' && fieldOf(this);
    if (state && state.text !== null) state.text = sanitize(this, textOf(this));
  }
  override [ON_INSERT](): void {
    if (this[SCOPE] === null) regroup(this);
  }
  override [ON_CONNECT](): void {
    regroup(this);
  }
  override [ON_DISCONNECT](): void {
    regroup(this);
  }
  override [ON_CLONE](node: Node): void {
    const copy = node as HTMLInputElement;
    fieldOf(copy).text = fieldOf(this).text;
    for (const slot of [CHECKED, CHECKED_IS_DIRTY, INDETERMINATE] as const) copy[slot] = this[slot];
  }
  override [ACTIVATE](): Activation | undefined {
    const type = inputType(this);
    if (buttonType(this) !== '') return activateButton(this);
    if (modeOf(type) === 'default/on') return activateCheckable(this, type === 'radio');
    return isDisabled(this) || type === 'hidden' ? undefined : () => {};
  }
  [RESET](): void {
    this[CHECKED_IS_DIRTY] = false;
    setChecked(this, hasAttribute(this, 'checked'));
    resetText(this);
    if (inputType(this) === 'file') files().clearFiles(this);
  }
  [ENTRIES](name: string): Entry[] {
    const type = inputType(this);
    if (type === 'hidden' && name.toLowerCase() === '_charset_') return [[name, 'UTF-8']];
    if (type !== 'file') return modeOf(type) === 'default/on' && !isChecked(this) ? [] : [[name, readValue(this)]];
    const chosen = [...files().filesOf(this)];
    const none = (): unknown =>
      Reflect.construct(Reflect.get(globalThis, 'File'), [[], '', { type: 'application/octet-stream' }]);
    return (chosen.length > 0 ? chosen : [none()]).map((file) => [name, file]);
  }
  [FLAWS](): Flaws {
    const type = inputType(this);
    if (type === 'checkbox') return { valueMissing: isRequired(this) && !isChecked(this) };
    if (type === 'file') return { valueMissing: isRequired(this) && files().filesOf(this).length === 0 };
    if (type !== 'radio') return modeOf(type) === 'value' ? valueFlaws(this, type) : {};
    return { valueMissing: Boolean(attribute(this, 'name')) && !checkedInGroup(this) && isGroupRequired(this) };
  }
}
defineInterfaces(HTMLInputElement);
for (const mixin of [ListedElement, Labelable, Autofilled, TextField, Submitter, WithPicker])
  include(mixin, HTMLInputElement);
reflect(HTMLInputElement, {
  strings: 'min max step pattern accept alt defaultValue=value align useMap',
  booleans: 'defaultChecked=checked multiple webkitdirectory',
  urls: 'src',
  positive: 'size:20',
  unsigned: 'width height',
});
