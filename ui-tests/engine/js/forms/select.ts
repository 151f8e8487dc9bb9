/** `<select>` and `<option>`. A select is drawn closed, with the label of its chosen option. */

import { collection, type HTMLCollection } from '../dom/collections';
import { HTMLElement } from '../dom/html-elements';
import { mirrorAttribute, mirrorState } from '../dom/mirror';
import { descendants, elementAncestry } from '../dom/node';
import { reflect } from '../dom/reflection';
import { collapseSpace } from '../dom/rendered-text';
import { redraw } from './appearance';
import { announceChoice, Control, type Flaws } from './control';

export class HTMLOptionElement extends HTMLElement {
  declare defaultSelected: boolean;
  declare disabled: boolean;
  _selected: boolean | null = null;

  get _select(): HTMLSelectElement | undefined {
    return elementAncestry(this).find((element) => element instanceof HTMLSelectElement);
  }
  get text(): string {
    return collapseSpace(this.textContent);
  }
  get label(): string {
    return this.getAttribute('label') ?? this.text;
  }
  get value(): string {
    return this.getAttribute('value') ?? this.text;
  }
  set value(value: string) {
    this.setAttribute('value', value);
  }
  get index(): number {
    return this._select?.options.indexOf(this) ?? 0;
  }
  get selected(): boolean {
    return this._select?.selectedOptions.includes(this) ?? this._selected ?? this.defaultSelected;
  }
  set selected(selected: boolean) {
    const select = this._select;
    if (selected && select && !select.multiple) select._choose([this]);
    this._selected = Boolean(selected);
    this._changed();
  }

  _changed(): void {
    const select = this._select;
    if (select) redraw(select);
  }
  override _connected(): void {
    this._changed();
  }
  override _attributeChanged(): void {
    this._changed();
  }
  override _childrenChanged(): void {
    this._changed();
  }
}
reflect(HTMLOptionElement, { booleans: 'defaultSelected=selected disabled' });

export class HTMLSelectElement extends Control {
  declare multiple: boolean;
  /** Whether a script asked for no option at all, so that the first does not stand in. */
  _cleared = false;

  get type(): string {
    return this.multiple ? 'select-multiple' : 'select-one';
  }
  get options(): HTMLCollection<HTMLOptionElement> {
    return collection(descendants(this, (element) => element instanceof HTMLOptionElement) as HTMLOptionElement[]);
  }
  get length(): number {
    return this.options.length;
  }
  get selectedOptions(): HTMLOptionElement[] {
    const { options } = this;
    const chosen = options.filter((option) => option._selected ?? option.defaultSelected);
    if (this.multiple) return chosen;
    return chosen.length > 0 || this._cleared
      ? chosen.slice(-1)
      : options.filter((option) => !option.disabled).slice(0, 1);
  }
  get selectedIndex(): number {
    return this.options.indexOf(this.selectedOptions[0]);
  }
  set selectedIndex(index: number) {
    this._choose(this.options.filter((_, position) => position === Number(index)));
  }
  get value(): string {
    return this.selectedOptions[0]?.value ?? '';
  }
  set value(value: unknown) {
    this._choose(this.options.filter((option) => option.value === String(value)).slice(0, 1));
  }

  _choose(chosen: HTMLOptionElement[]): void {
    for (const option of this.options) option._selected = chosen.includes(option);
    this._cleared = chosen.length === 0;
    redraw(this);
  }
  /** Chooses as a person does, with the events that follow. */
  _pick(chosen: HTMLOptionElement[]): void {
    const before = this.selectedOptions;
    this._choose(chosen);
    if (before.length !== chosen.length || chosen.some((option) => !before.includes(option))) announceChoice(this);
  }
  override _childrenChanged(): void {
    this._cleared = false;
    redraw(this);
  }
  override _draw(): void {
    const { options, selectedOptions } = this;
    const longest = options.reduce((best, { label }) => (label.length > best.length ? label : best), '');
    mirrorAttribute(this, 'tt-label', selectedOptions.map((option) => option.label).join(', '));
    mirrorAttribute(this, 'tt-longest', longest);
    for (const option of options) mirrorState(option, 'checked', selectedOptions.includes(option));
  }
  override _reset(): void {
    for (const option of this.options) option._selected = null;
    this._childrenChanged();
  }
  override _values(): string[] {
    return this.selectedOptions.map((option) => option.value);
  }
  override _flaws(): Flaws {
    return { valueMissing: this.required && this.value === '' };
  }
}
reflect(HTMLSelectElement, { booleans: 'multiple', integers: 'size' });
