/** Labels, field sets, legends, data lists and outputs. */

import { reflect } from '../../dom/attributes';
import { descendantCollection, type HTMLCollection } from '../../dom/collections';
import { type Element, reflectTokens } from '../../dom/element';
import { STATE } from '../../dom/event';
import { ACTIVATE, type Activation, type Event } from '../../dom/event-target';
import { replaceAllWithText } from '../../dom/mutation';
import type { Node } from '../../dom/node';
import { keptList } from '../../dom/parent-node';
import { PARENT } from '../../dom/slots';
import { descendantText, htmlName, versions } from '../../dom/tree';
import { defineInterfaces, include } from '../../idl/interface';
import { click, HTMLElement } from '../element';
import { focus, focusedElement, focusState } from '../focus';
import { Labelable, labeledControl, ListedElement } from './control';
import { formOwner, isListed } from './kinds';
import { RESET } from './steps';

const DEFAULT_VALUE = Symbol('default value override');
/** A click on one of these inside a label is its own, and not the label's. */
const INTERACTIVE = ['button', 'details', 'embed', 'iframe', 'input', 'select', 'textarea'];

function elementsIn(root: Node, test: (element: Element) => boolean): HTMLCollection {
  return keptList(root, 'members', () => descendantCollection(root, test, () => versions.references));
}

export class HTMLLabelElement extends HTMLElement {
  get control(): Element | null {
    return labeledControl(this);
  }
  get form(): Element | null {
    const control = labeledControl(this);
    return control && isListed(control) ? formOwner(control) : null;
  }
  override [ACTIVATE](event: Event): Activation | undefined {
    const control = labeledControl(this);
    const path = event[STATE].path.map((stop) => stop.current as Node);
    const inside = path.slice(0, path.indexOf(this));
    if (!control || inside.some((node) => node === control || INTERACTIVE.includes(htmlName(node)))) return undefined;
    return (proceed) => {
      if (!proceed) return;
      if (event.isTrusted && control !== focusedElement()) focusState.byMouse = true;
      if (event.isTrusted) focus(control);
      click(control, event);
    };
  }
}

export class HTMLFieldSetElement extends HTMLElement {
  get type(): string {
    return 'fieldset';
  }
  get elements(): HTMLCollection {
    return elementsIn(this, isListed);
  }
}

export class HTMLLegendElement extends HTMLElement {
  get form(): Element | null {
    return htmlName(this[PARENT]) === 'fieldset' ? formOwner(this[PARENT] as Element) : null;
  }
}

export class HTMLDataListElement extends HTMLElement {
  get options(): HTMLCollection {
    return elementsIn(this, (element) => htmlName(element) === 'option');
  }
}

export class HTMLOutputElement extends HTMLElement {
  declare [DEFAULT_VALUE]?: string;

  get type(): string {
    return 'output';
  }
  get defaultValue(): string {
    return this[DEFAULT_VALUE] ?? descendantText(this);
  }
  set defaultValue(value: string) {
    if (this[DEFAULT_VALUE] === undefined) replaceAllWithText(this, `${value}`);
    else this[DEFAULT_VALUE] = `${value}`;
  }
  get value(): string {
    return descendantText(this);
  }
  set value(value: string) {
    this[DEFAULT_VALUE] = this.defaultValue;
    replaceAllWithText(this, `${value}`);
  }
  [RESET](): void {
    replaceAllWithText(this, this.defaultValue);
    this[DEFAULT_VALUE] = undefined;
  }
}

defineInterfaces(HTMLLabelElement, HTMLFieldSetElement, HTMLLegendElement, HTMLDataListElement, HTMLOutputElement);
include(ListedElement, HTMLFieldSetElement, HTMLOutputElement);
include(Labelable, HTMLOutputElement);
reflect(HTMLLabelElement, { strings: 'htmlFor=for' });
reflect(HTMLFieldSetElement, { booleans: 'disabled' });
reflect(HTMLLegendElement, { strings: 'align' });
reflectTokens(HTMLOutputElement, 'htmlFor', 'for');
