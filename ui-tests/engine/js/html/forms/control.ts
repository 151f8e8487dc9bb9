/** What form controls share: their form, their labels and validation. */

import { attribute, hasAttribute, reflect, setAttribute } from '../../dom/attributes';
import { computedNodeList, type NodeList } from '../../dom/collections';
import { urlOf } from '../../dom/document';
import type { Element } from '../../dom/element';
import { elementById } from '../../dom/indexes';
import type { Node } from '../../dom/node';
import { keptList } from '../../dom/parent-node';
import { DOCUMENT } from '../../dom/slots';
import { descendants, findElement, htmlName, rootOf, versions } from '../../dom/tree';
import { fail } from '../../idl/convert';
import { checkCalls, defineAttribute, type Interface } from '../../idl/interface';
import { asciiLowercase, splitOnWhitespace } from '../../idl/strings';
import { noteMissing } from '../../web/missing';
import { HTMLElement } from '../element';
import { stateChanged } from '../steps';
import { resolveUrl } from '../urls';
import { formOwner, isDisabled, isLabelable } from './kinds';
import { CUSTOM_ERROR } from './steps';
import { checkValidity, messageOf, reportValidity, validityOf, willValidate } from './validity';

/** https://html.spec.whatwg.org/#labeled-control */
export function labeledControl(label: Element): Element | null {
  const id = attribute(label, 'for');
  const found = id === null ? findElement(label, isLabelable) : elementById(rootOf(label), id);
  return found && isLabelable(found) ? found : null;
}

/** Each tree's labels by their control, so that asking every control for its labels stays linear. */
const labelIndexes = new WeakMap<Node, { version: number; labels: Map<Element | null, Element[]> }>();

export function findLabels(control: Element): Element[] {
  const root = rootOf(control);
  if (labelIndexes.get(root)?.version !== versions.references) {
    const all = [root as Element, ...descendants(root)].filter((element) => htmlName(element) === 'label');
    labelIndexes.set(root, { version: versions.references, labels: Map.groupBy(all, labeledControl) });
  }
  return labelIndexes.get(root)!.labels.get(control) ?? [];
}

export function labelsOf(control: Element): NodeList | null {
  if (!isLabelable(control)) return null;
  return keptList(control, 'labels', () =>
    computedNodeList(
      () => findLabels(control),
      () => versions.references,
    ),
  );
}

export abstract class Labelable extends HTMLElement {
  get labels(): NodeList | null {
    return labelsOf(this);
  }
}

export abstract class ListedElement extends HTMLElement {
  declare [CUSTOM_ERROR]?: string;

  get form(): Element | null {
    return formOwner(this);
  }
  get willValidate(): boolean {
    return willValidate(this);
  }
  get validity(): object {
    return validityOf(this);
  }
  get validationMessage(): string {
    return messageOf(this);
  }
  checkValidity(): boolean {
    return checkValidity([this]);
  }
  reportValidity(): boolean {
    return reportValidity([this]);
  }
  setCustomValidity(message: string): void {
    this[CUSTOM_ERROR] = `${message}`.replace(/\r\n?/g, '\n');
    stateChanged(this);
  }
}
checkCalls(ListedElement, '', HTMLElement);
reflect(ListedElement, { strings: 'name' });

export const ENCODINGS = 'application/x-www-form-urlencoded multipart/form-data text/plain';
export const DEFAULT_ENCODING = 'application/x-www-form-urlencoded';

/** Defines `action` or `formAction`, which is the page's URL when it is empty. */
export function reflectAction(type: Interface<Element>, property: string): void {
  const name = property.toLowerCase();
  defineAttribute(
    type,
    property,
    function () {
      const stated = attribute(this, name);
      return stated ? resolveUrl(this, stated) : urlOf(this[DOCUMENT]);
    },
    function (value: unknown) {
      setAttribute(this, name, `${value}`);
    },
  );
}

const AUTOFILL =
  /^(on|off|(section-\S* )?((shipping|billing) )?(name|honorific-(prefix|suffix)|(given|additional|family)-name|nickname|username|(new|current)-password|one-time-code|organization(-title)?|street-address|address-(line[1-3]|level[1-4])|country(-name)?|postal-code|cc-((given-|additional-|family-)?name|number|exp(-month|-year)?|csc|type)|transaction-(currency|amount)|language|bday(-day|-month|-year)?|sex|url|photo|((home|work|mobile|fax|pager) )?(tel(-country-code|-national|-area-code|-local(-prefix|-suffix)?|-extension)?|email|impp))( webauthn)?|webauthn)$/;

/** https://html.spec.whatwg.org/#autofill-processing-model */
export abstract class Autofilled extends HTMLElement {
  get autocomplete(): string {
    const value = splitOnWhitespace(asciiLowercase(attribute(this, 'autocomplete') ?? '')).join(' ');
    const isSwitch = value === 'on' || value === 'off';
    return AUTOFILL.test(value) && !(isSwitch && attribute(this, 'type') === 'hidden') ? value : '';
  }
  set autocomplete(value: string) {
    setAttribute(this, 'autocomplete', `${value}`);
  }
}
reflect(Autofilled, { booleans: 'disabled required' });

/** The host has no pickers. One would lie over the page, and change nothing in it until a person chose. */
export abstract class WithPicker extends HTMLElement {
  showPicker(): void {
    if (isDisabled(this) || hasAttribute(this, 'readonly')) fail('InvalidStateError', 'the control cannot be changed');
    noteMissing(`the picker of <${this.localName}>`);
  }
}
