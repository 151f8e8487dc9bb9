/** https://html.spec.whatwg.org/#the-form-element */

import { attribute, reflect, setAttribute } from '../../dom/attributes';
import { COLLECTION_PROPERTIES, HTMLCollection, liveList, NodeList, SOURCE } from '../../dom/collections';
import { type Element, reflectTokens } from '../../dom/element';
import { CachedSource } from '../../dom/list-sources';
import { ON_CREATE } from '../../dom/slots';
import { versions } from '../../dom/tree';
import { fail } from '../../idl/convert';
import { defineIterable, legacyHandler } from '../../idl/indexed';
import { defineInterfaces, toInterface } from '../../idl/interface';
import { HTMLElement } from '../element';
import { DEFAULT_ENCODING, ENCODINGS, reflectAction } from './control';
import { buttonType, controlNames, formOwner, inputType } from './kinds';
import { isFormElement, membersOf } from './members';
import { isChecked, setChecked } from './radios';
import { requestSubmit, resetForm, submit } from './submission';
import { checkValidity, reportValidity } from './validity';

const FORM = Symbol('form');
const SELF = Symbol('proxy');
const ELEMENTS = Symbol('elements');
const RADIO_LISTS = Symbol('radio lists');
const PAST_NAMES = Symbol('past names');

const references = (): number => versions.references;
const radioValue = (input: Element): string => attribute(input, 'value') ?? 'on';

export class RadioNodeList extends NodeList<Element> {
  get value(): string {
    const chosen = this[SOURCE].all().find((input) => inputType(input) === 'radio' && isChecked(input));
    return chosen ? radioValue(chosen) : '';
  }
  set value(value: string) {
    const wanted = this[SOURCE].all().find((input) => inputType(input) === 'radio' && radioValue(input) === `${value}`);
    if (wanted) setChecked(wanted, true);
  }
}

function namedControl(form: HTMLFormElement, name: string): Element | RadioNodeList | undefined {
  const find = (): Element[] => membersOf(form).named.get(name) ?? [];
  if (find().length < 2) return find()[0];
  const lists = (form[RADIO_LISTS] ??= new Map());
  if (!lists.has(name)) lists.set(name, liveList(RadioNodeList, new CachedSource(find, references)));
  return lists.get(name);
}

export class HTMLFormControlsCollection extends HTMLCollection {
  declare [FORM]: HTMLFormElement;

  override namedItem(name: string): unknown {
    return namedControl(this[FORM], `${name}`) ?? null;
  }
}

const ELEMENTS_HANDLER = legacyHandler<HTMLFormControlsCollection>({
  ...COLLECTION_PROPERTIES,
  named: (list, name) => namedControl(list[FORM], name),
});

function elementsOf(form: HTMLFormElement): HTMLFormControlsCollection {
  if (!form[ELEMENTS]) {
    const source = new CachedSource(() => membersOf(form).controls.filter(isFormElement), references);
    form[ELEMENTS] = liveList(HTMLFormControlsCollection, source, ELEMENTS_HANDLER);
    form[ELEMENTS][FORM] = form;
  }
  return form[ELEMENTS];
}

/** A control stays known by a name that it has lost, for as long as it is in the form. */
function namedProperty(form: HTMLFormElement, name: string): unknown {
  const found = namedControl(form, name);
  if (found instanceof HTMLElement) (form[PAST_NAMES] ??= new Map()).set(name, found);
  const past = form[PAST_NAMES]?.get(name);
  return found ?? (past && formOwner(past) === form ? past : undefined);
}

const FORM_HANDLER = legacyHandler<HTMLFormElement>({
  overrides: true,
  items: (form) => elementsOf(form[SELF])[SOURCE].all(),
  named: (form, name) => (controlNames.has(name) ? namedProperty(form[SELF], name) : undefined),
  names: (form) => membersOf(form[SELF]).named.keys(),
});

export class HTMLFormElement extends HTMLElement {
  declare [SELF]: HTMLFormElement;
  declare [ELEMENTS]?: HTMLFormControlsCollection;
  declare [RADIO_LISTS]?: Map<string, RadioNodeList>;
  declare [PAST_NAMES]?: Map<string, Element>;
  declare enctype: string;

  get elements(): HTMLFormControlsCollection {
    return elementsOf(this);
  }
  get length(): number {
    return elementsOf(this).length;
  }
  get encoding(): string {
    return this.enctype;
  }
  set encoding(value: string) {
    setAttribute(this, 'enctype', `${value}`);
  }
  checkValidity(): boolean {
    return checkValidity(membersOf(this).controls);
  }
  reportValidity(): boolean {
    return reportValidity(membersOf(this).controls);
  }
  requestSubmit(submitter: Element | null = null): void {
    requestSubmit(this, submitter === null ? null : toSubmitter(this, submitter));
  }
  submit(): void {
    submit(this, null);
  }
  reset(): void {
    resetForm(this);
  }
  override [ON_CREATE](): Element {
    return (this[SELF] = new Proxy(this, FORM_HANDLER));
  }
}
defineInterfaces(RadioNodeList, HTMLFormControlsCollection, HTMLFormElement);
defineIterable(HTMLFormElement);
reflectAction(HTMLFormElement, 'action');
reflectTokens(HTMLFormElement, 'relList', 'rel', 'noreferrer noopener opener');
reflect(
  HTMLFormElement,
  { strings: 'name target rel acceptCharset=accept-charset', booleans: 'noValidate' },
  {
    method: { values: 'get post dialog', missing: 'get' },
    enctype: { values: ENCODINGS, missing: DEFAULT_ENCODING },
    autocomplete: { values: 'on off', missing: 'on' },
  },
);

export function toSubmitter(form: Element, given: unknown): Element {
  const submitter = toInterface(given, HTMLElement);
  if (buttonType(submitter) !== 'submit') throw new TypeError('the submitter is not a submit button');
  return formOwner(submitter) === form ? submitter : fail('NotFoundError', 'the submitter belongs to another form');
}
