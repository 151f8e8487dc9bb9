/** Buttons, labels, field sets and progress bars. */

import { current } from '../dom/current';
import type { Element } from '../dom/element';
import type { Activation, Event } from '../dom/event-target';
import { focus } from '../dom/focus';
import { HTMLElement } from '../dom/html-elements';
import { mirrorAttribute } from '../dom/mirror';
import { descendants, type Node } from '../dom/node';
import { reflect } from '../dom/reflection';
import { Control } from './control';

export function activateButton(button: Control & { type: string }): Activation {
  return (proceed) => {
    const { form } = button;
    if (!proceed || !form || button._disabled) return;
    if (button.type === 'submit') form.requestSubmit(button);
    else if (button.type === 'reset') form.reset();
  };
}

/** Passes the filled share of a bar to the host's style sheet. */
export function drawFill(element: Element, share: number): void {
  const percent = 100 * Math.min(Math.max(share || 0, 0), 1);
  mirrorAttribute(element, 'style', `--tt-fill: ${percent}%; ${element.getAttribute('style') ?? ''}`);
}

export class HTMLButtonElement extends Control {
  get type(): string {
    const type = this.getAttribute('type')?.toLowerCase();
    return type === 'button' || type === 'reset' ? type : 'submit';
  }
  set type(type: string) {
    this.setAttribute('type', type);
  }
  override _activate(): Activation {
    return activateButton(this);
  }
}
reflect(HTMLButtonElement, { strings: 'value' });

export class HTMLFieldSetElement extends Control {}

export class HTMLLabelElement extends HTMLElement {
  declare htmlFor: string;

  get control(): Control | null {
    const labelable = (element: Element | null): element is Control =>
      element instanceof Control && element.localName !== 'fieldset' && element.getAttribute('type') !== 'hidden';
    const found = this.hasAttribute('for')
      ? current.document.getElementById(this.htmlFor)
      : descendants(this, labelable)[0];
    return labelable(found) ? found : null;
  }
  override _activate(event: Event): Activation | undefined {
    const { control } = this;
    if (!control || control.contains(event.target as Node)) return undefined;
    return (proceed) => {
      if (!proceed) return;
      if (event.isTrusted) focus(control);
      control.click();
    };
  }
}
reflect(HTMLLabelElement, { strings: 'htmlFor=for' });

export class HTMLProgressElement extends Control {
  get value(): number {
    return Math.min(Number(this.getAttribute('value')) || 0, this.max);
  }
  set value(value: number) {
    this.setAttribute('value', value);
  }
  get max(): number {
    return Number(this.getAttribute('max')) || 1;
  }
  set max(max: number) {
    this.setAttribute('max', max);
  }
  override _draw(): void {
    drawFill(this, this.value / this.max);
  }
}
