/** What a custom element tells forms and selectors about itself: https://html.spec.whatwg.org/#element-internals */

import { attribute } from '../dom/attributes';
import type { NodeList } from '../dom/collections';
import type { Element } from '../dom/element';
import type { Node } from '../dom/node';
import { enqueueCallback } from '../dom/reactions';
import { CUSTOM, SHADOW } from '../dom/slots';
import { steps } from '../dom/steps';
import { walkShadowIncluding } from '../dom/tree';
import { WeakList } from '../dom/weak-list';
import { fail, toDictionary, toNullableString } from '../idl/convert';
import { allocate, defineAttribute, defineInterfaces, illegalConstructor } from '../idl/interface';
import { ariaProperties, ariaReferences } from './aria';
import { labelsOf } from './forms/control';
import { FormData } from './forms/form-data';
import { formOwner, isDisabled } from './forms/kinds';
import { type Control, CUSTOM_ERROR, ENTRIES, type Entry, FLAWS, RESET } from './forms/steps';
import { checkValidity, FLAW_NAMES, type Flaws, reportValidity, validityOf, willValidate } from './forms/validity';
import { CUSTOM_STATES } from './pseudo-classes';
import { stateChanged } from './steps';

const TARGET = Symbol('target');
const VALUES = Symbol('values');
const attached = new WeakSet<Element>();

function control(internals: ElementInternals): Control {
  const target = internals[TARGET];
  return target[CUSTOM]!.definition?.formAssociated
    ? target
    : fail('NotSupportedError', 'the element is not form-associated');
}

export class CustomStateSet extends Set<string> {
  declare [TARGET]: Element;

  override add(state: string): this {
    stateChanged(this[TARGET]);
    return super.add(`${state}`);
  }
  override delete(state: string): boolean {
    stateChanged(this[TARGET]);
    return super.delete(`${state}`);
  }
}

export class ElementInternals {
  declare [TARGET]: Control & { [CUSTOM_STATES]?: CustomStateSet };
  declare [VALUES]: Record<string, unknown>;

  constructor() {
    illegalConstructor();
  }
  get shadowRoot(): object | null {
    return this[TARGET][SHADOW];
  }
  get states(): CustomStateSet {
    return (this[TARGET][CUSTOM_STATES] ??= Object.assign(new CustomStateSet(), { [TARGET]: this[TARGET] }));
  }
  get form(): Element | null {
    return formOwner(control(this));
  }
  get labels(): NodeList | null {
    return labelsOf(control(this));
  }
  setFormValue(value: unknown): void {
    const target = control(this);
    const entries = value instanceof FormData ? [...value] : undefined;
    target[ENTRIES] = (): Entry[] => {
      const name = attribute(target, 'name');
      return entries ?? (name && value !== null && value !== undefined ? [[name, value]] : []);
    };
  }
  setValidity(flags: Flaws = {}, message: string | undefined = undefined): void {
    const target = control(this);
    const flaws = Object.fromEntries(FLAW_NAMES.map((name) => [name, Boolean(toDictionary(flags)[name])]));
    const isValid = !Object.values(flaws).includes(true);
    if (!isValid && !message) throw new TypeError('an invalid element needs a message');
    target[FLAWS] = () => flaws;
    target[CUSTOM_ERROR] = isValid ? '' : `${message}`;
    stateChanged(target);
  }
  get willValidate(): boolean {
    return willValidate(control(this));
  }
  get validity(): object {
    return validityOf(control(this));
  }
  get validationMessage(): string {
    return control(this)[CUSTOM_ERROR] ?? '';
  }
  checkValidity(): boolean {
    return checkValidity([control(this)]);
  }
  reportValidity(): boolean {
    return reportValidity([control(this)]);
  }
}
defineInterfaces(ElementInternals, CustomStateSet);

for (const name of [...ariaProperties(), ...ariaReferences()]) {
  defineAttribute(
    ElementInternals,
    name,
    function () {
      return this[VALUES][name] ?? null;
    },
    function (value: unknown) {
      this[VALUES][name] = /Elements?$/.test(name) ? value : toNullableString(value);
    },
  );
}

export function attachInternals(this: Element): ElementInternals {
  const custom = this[CUSTOM];
  const allows = custom?.definition && custom.is === null && !custom.definition.disabledFeatures.includes('internals');
  if (!allows || attached.has(this))
    fail('NotSupportedError', 'the element cannot have internals, or has them already');
  attached.add(this);
  return Object.assign(allocate(ElementInternals), { [TARGET]: this, [VALUES]: {} });
}

/** What each form-associated element was last told. */
const told = new WeakMap<Element, { form: Element | null; disabled: boolean }>();

function tell(element: Element): void {
  const [before, form, disabled] = [told.get(element), formOwner(element), isDisabled(element)];
  told.set(element, { form, disabled });
  if (form !== (before?.form ?? null)) enqueueCallback(element, 'formAssociatedCallback', [form]);
  if (disabled !== (before?.disabled ?? false)) enqueueCallback(element, 'formDisabledCallback', [disabled]);
}

const tellWithin = (root: Node): void =>
  walkShadowIncluding(root, (node) => told.has(node as Element) && tell(node as Element));

/** Those with a `form` attribute, whose owner can change with any id. */
const referring = new WeakList<Element>();

function startTelling(): void {
  steps.inserted.push(tellWithin);
  steps.removed.push(tellWithin);
  steps.idChanged.push(() => referring.forEach(tell));
  steps.attributeChanged.push((element, { name }) => {
    if (name === 'form' && told.has(element)) referring.add(element);
    if (name === 'form' || name === 'disabled') tellWithin(element);
  });
}

export function followForm(element: Control): void {
  if (!steps.inserted.includes(tellWithin)) startTelling();
  if (attribute(element, 'form') !== null) referring.add(element);
  element[FLAWS] ??= () => ({});
  element[RESET] = () => enqueueCallback(element, 'formResetCallback');
  tell(element);
}
