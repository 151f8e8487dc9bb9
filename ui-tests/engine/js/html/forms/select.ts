/** https://html.spec.whatwg.org/#the-select-element */

import { hasAttribute, reflect, setAttribute } from '../../dom/attributes';
import { COLLECTION_PROPERTIES, computedCollection, HTMLCollection, liveList } from '../../dom/collections';
import { createElement } from '../../dom/create-element';
import { current } from '../../dom/current';
import type { Element } from '../../dom/element';
import { CachedSource } from '../../dom/list-sources';
import { append, detach, preInsert, replace, replaceAllWithText } from '../../dom/mutation';
import type { Node } from '../../dom/node';
import { keptList } from '../../dom/parent-node';
import { DOCUMENT, ON_ATTRIBUTE, ON_CHILDREN, ON_CREATE, ON_INSERT, ON_REMOVE, PARENT } from '../../dom/slots';
import { contains, htmlName } from '../../dom/tree';
import { fail, toLong, toUnsignedLong } from '../../idl/convert';
import { defineIterable, legacyHandler } from '../../idl/indexed';
import { defineInterfaces, include, toInterface } from '../../idl/interface';
import { HTMLElement } from '../element';
import { stateChanged } from '../steps';
import { Autofilled, Labelable, ListedElement, WithPicker } from './control';
import { formOwner, isDisabled } from './kinds';
import {
  askForReset,
  indexOfOption,
  isDropDown,
  isSelected,
  optionLabel,
  optionsMoved,
  optionsOf,
  optionText,
} from './options';
import { optionValue, selectedOptionsOf, selectOf, selectOnly, setSelected, versionOf } from './options';
import { announceChoice, ENTRIES, type Entry, FLAWS, RESET, USED } from './steps';
import type { Flaws } from './validity';

const DIRTY = Symbol('dirtiness');
const SELECT = Symbol('select');
const MAX_LENGTH = 100_000;

export class HTMLOptGroupElement extends HTMLElement {
  override [ON_INSERT](parent: Node): void {
    optionsMoved(this, parent, true);
  }
  override [ON_REMOVE](parent: Node): void {
    optionsMoved(this, parent, false);
  }
}

function relabel(option: Element): void {
  const select = selectOf(option);
  if (select) stateChanged(select);
}

export class HTMLOptionElement extends HTMLElement {
  declare [DIRTY]?: boolean;
  declare disabled: boolean;

  get form(): Element | null {
    const select = selectOf(this);
    return select && formOwner(select);
  }
  get text(): string {
    return optionText(this);
  }
  set text(text: string) {
    replaceAllWithText(this, `${text}`);
  }
  get label(): string {
    return optionLabel(this);
  }
  set label(label: string) {
    setAttribute(this, 'label', `${label}`);
  }
  get value(): string {
    return optionValue(this);
  }
  set value(value: string) {
    setAttribute(this, 'value', `${value}`);
  }
  get index(): number {
    const select = selectOf(this);
    return select ? indexOfOption(select, this) : 0;
  }
  get selected(): boolean {
    return isSelected(this);
  }
  set selected(selected: boolean) {
    this[DIRTY] = true;
    setSelected(this, Boolean(selected));
    askForReset(selectOf(this));
  }
  override [ON_ATTRIBUTE](name: string, value: string | null): void {
    if (name !== 'selected' || this[DIRTY]) return relabel(this);
    setSelected(this, value !== null);
    askForReset(selectOf(this));
  }
  override [ON_CHILDREN](): void {
    relabel(this);
  }
  override [ON_INSERT](parent: Node): void {
    optionsMoved(this, parent, true);
  }
  override [ON_REMOVE](parent: Node): void {
    optionsMoved(this, parent, false);
  }
}

export function Option(text = '', value: unknown = undefined, defaultSelected = false, selected = false): Element {
  const option = createElement(current.document, 'option');
  replaceAllWithText(option, `${text}`);
  if (value !== undefined) setAttribute(option, 'value', `${value}`);
  if (defaultSelected) setAttribute(option, 'selected', '');
  setSelected(option, Boolean(selected));
  return option;
}
Option.prototype = HTMLOptionElement.prototype;

function choose(select: Element, chosen: (Element | undefined)[]): void {
  const options = chosen.filter((option) => option !== undefined) as HTMLOptionElement[];
  for (const option of options) option[DIRTY] = true;
  selectOnly(select, options);
}

/** Chooses as a person does, with the events that follow. */
export function pickOptions(select: Element, chosen: Element[]): void {
  const before = new Set(selectedOptionsOf(select));
  choose(select, chosen);
  if (before.size !== chosen.length || chosen.some((option) => !before.has(option))) announceChoice(select);
}

function setLength(select: Element, length: number): void {
  if (length > MAX_LENGTH) return;
  const options = optionsOf(select);
  for (const option of options.slice(length)) detach(option);
  for (let count = options.length; count < length; count++) append(select, createElement(select[DOCUMENT], 'option'));
}

function removeOption(select: Element, index: number): void {
  const option = optionsOf(select)[index];
  if (option) detach(option);
}

function setOption(select: Element, index: number, value: unknown): void {
  if (value === null || value === undefined) return removeOption(select, index);
  const [option, old] = [toInterface(value, HTMLOptionElement), optionsOf(select)[index]];
  if (old) return replace(old, option, old[PARENT]!);
  if (index >= MAX_LENGTH) return;
  setLength(select, index);
  append(select, option);
}

/** What a select and its `options` share. */
abstract class OptionList {
  declare [SELECT]: Element;

  get length(): number {
    return optionsOf(this[SELECT]).length;
  }
  set length(length: number) {
    setLength(this[SELECT], toUnsignedLong(length));
  }
  get selectedIndex(): number {
    return indexOfOption(this[SELECT], selectedOptionsOf(this[SELECT])[0]);
  }
  set selectedIndex(index: number) {
    choose(this[SELECT], [optionsOf(this[SELECT])[toLong(index)]]);
  }
  add(element: Element, before: Element | number | null = null): void {
    const select = this[SELECT];
    if (!['option', 'optgroup'].includes(htmlName(element)))
      throw new TypeError('only an option or a group can be added');
    const next = before instanceof HTMLElement ? before : before === null ? null : optionsOf(select)[toLong(before)];
    if (next && (next === select || !contains(select, next)))
      fail('NotFoundError', 'the element is not in this select');
    if (next !== element) preInsert(element, next?.[PARENT] ?? select, next ?? null);
  }
}

export class HTMLOptionsCollection extends HTMLCollection<HTMLOptionElement> {
  declare [SELECT]: Element;

  remove(index: number): void {
    removeOption(this[SELECT], toLong(index));
  }
}

const OPTIONS_HANDLER = legacyHandler<HTMLOptionsCollection>({
  ...COLLECTION_PROPERTIES,
  setItem: (list, index, value) => setOption(list[SELECT], index, value),
});
const SELECT_HANDLER = legacyHandler<HTMLSelectElement>({
  items: (select) => optionsOf(select[SELECT]),
  setItem: (select, index, value) => setOption(select[SELECT], index, value),
});

export class HTMLSelectElement extends HTMLElement {
  /** The proxy that stands for it. */
  declare [SELECT]: Element;
  declare [USED]?: boolean;
  declare multiple: boolean;

  get type(): string {
    return hasAttribute(this, 'multiple') ? 'select-multiple' : 'select-one';
  }
  get options(): HTMLOptionsCollection {
    return keptList(this, 'options', () => {
      const source = new CachedSource(
        () => optionsOf(this),
        () => versionOf(this),
      );
      return Object.assign(liveList(HTMLOptionsCollection, source, OPTIONS_HANDLER), { [SELECT]: this });
    });
  }
  get selectedOptions(): HTMLCollection<HTMLOptionElement> {
    const find = (): HTMLOptionElement[] => selectedOptionsOf(this) as HTMLOptionElement[];
    return keptList(this, 'selected', () => computedCollection(find, () => versionOf(this)));
  }
  get value(): string {
    const [first] = selectedOptionsOf(this);
    return first ? optionValue(first) : '';
  }
  set value(given: string) {
    const value = `${given}`;
    choose(this, [optionsOf(this).find((option) => optionValue(option) === value)]);
  }
  item(index: number): Element | null {
    return this.options.item(index);
  }
  namedItem(name: string): unknown {
    return this.options.namedItem(name);
  }
  override remove(...index: number[]): void {
    if (index.length === 0) detach(this);
    else removeOption(this, toLong(index[0]));
  }

  override [ON_CREATE](): Element {
    return (this[SELECT] = new Proxy(this, SELECT_HANDLER));
  }
  override [ON_ATTRIBUTE](name: string, value: string | null, old: string | null): void {
    if (name !== 'multiple' && name !== 'size') return;
    const becomesList = value !== null && old === null && !isDropDown(this);
    // The option that a drop-down shows for want of a choice is not chosen in a list.
    if (becomesList)
      selectOnly(
        this,
        selectedOptionsOf(this).filter((each) => DIRTY in each || hasAttribute(each, 'selected')),
      );
    askForReset(this);
  }
  [RESET](): void {
    const options = optionsOf(this) as HTMLOptionElement[];
    for (const option of options) delete option[DIRTY];
    selectOnly(
      this,
      options.filter((option) => hasAttribute(option, 'selected')),
    );
    askForReset(this);
    this[USED] = false;
  }
  [ENTRIES](name: string): Entry[] {
    return selectedOptionsOf(this)
      .filter((option) => !isDisabled(option))
      .map((option) => [name, optionValue(option)]);
  }
  [FLAWS](): Flaws {
    const isPlaceholder = (option: Element): boolean =>
      isDropDown(this) && option === optionsOf(this)[0] && option[PARENT] === this && optionValue(option) === '';
    return { valueMissing: hasAttribute(this, 'required') && selectedOptionsOf(this).every(isPlaceholder) };
  }
}

defineInterfaces(HTMLOptGroupElement, HTMLOptionElement, HTMLOptionsCollection, HTMLSelectElement);
defineIterable(HTMLSelectElement);
include(OptionList, HTMLOptionsCollection, HTMLSelectElement);
for (const mixin of [ListedElement, Labelable, Autofilled, WithPicker]) include(mixin, HTMLSelectElement);
reflect(HTMLOptGroupElement, { strings: 'label', booleans: 'disabled' });
reflect(HTMLOptionElement, { booleans: 'defaultSelected=selected disabled' });
reflect(HTMLSelectElement, { booleans: 'multiple', unsigned: 'size' });
