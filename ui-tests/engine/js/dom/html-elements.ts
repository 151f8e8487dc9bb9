/** `HTMLElement`, and the elements with behaviour of their own other than form controls and resources. */

import { queueTask } from '../loop/tasks';
import { navigate } from '../web/history';
import { URL } from '../web/url';
import { Element } from './element';
import { type Activation, Event, fire } from './event-target';
import { PointerEvent } from './events';
import { focus, focusedElement, focusState, isFocusable } from './focus';
import { descendants, type Node } from './node';
import { DocumentFragment } from './parent-node';
import { reflect } from './reflection';
import { renderedText } from './rendered-text';

export class HTMLElement extends Element {
  declare _clicking?: boolean;

  get innerText(): string {
    return this.isConnected ? renderedText(this) : this.textContent;
  }
  set innerText(text: string) {
    this.textContent = text;
  }
  get isContentEditable(): boolean {
    return false;
  }
  get draggable(): boolean {
    return this.getAttribute('draggable') === 'true';
  }
  set draggable(value: boolean) {
    this.setAttribute('draggable', Boolean(value));
  }

  click(): void {
    if (this._disabled || this._clicking) return;
    this._clicking = true;
    this.dispatchEvent(new PointerEvent('click', { bubbles: true, cancelable: true, composed: true, pointerId: -1 }));
    this._clicking = false;
  }
}
reflect(HTMLElement, { strings: 'title lang dir nonce inputMode contentEditable', booleans: 'hidden inert autofocus' });

export class HTMLTemplateElement extends HTMLElement {
  content = new DocumentFragment();

  override get _container(): Node {
    return this.content;
  }
  override cloneNode(deep = false): this {
    const copy = super.cloneNode(deep);
    if (deep) copy.content = this.content.cloneNode(true);
    return copy;
  }
}

export class HTMLAnchorElement extends HTMLElement {
  declare href: string;
  declare target: string;

  override _activate(): Activation | undefined {
    if (!this.hasAttribute('href')) return undefined;
    const here = ['', '_self', '_top', '_parent'].includes(this.target) && !this.hasAttribute('download');
    return (proceed) => proceed && here && navigate(this.href, false);
  }
  override toString(): string {
    return this.href;
  }
}
reflect(HTMLAnchorElement, { urls: 'href', strings: 'target rel download' });
for (const part of ['origin', 'protocol', 'host', 'hostname', 'port', 'pathname', 'search', 'hash'] as const) {
  Object.defineProperty(HTMLAnchorElement.prototype, part, {
    get(this: HTMLAnchorElement): string {
      return URL.parse(this.href)?.[part] ?? '';
    },
  });
}

export class HTMLDetailsElement extends HTMLElement {
  override _attributeChanged(name: string): void {
    if (name === 'open') queueTask(() => fire(this, new Event('toggle')));
  }
}
reflect(HTMLDetailsElement, { booleans: 'open' });

export class SummaryElement extends HTMLElement {
  override _activate(): Activation | undefined {
    const details = this.parentElement;
    return details instanceof HTMLDetailsElement ? (proceed) => proceed && details.toggleAttribute('open') : undefined;
  }
}

export class HTMLDialogElement extends HTMLElement {
  declare open: boolean;
  returnValue = '';
  _opener: Element | null = null;

  show(): void {
    if (this.open) return;
    this._opener = focusedElement();
    this.open = true;
    const candidates = descendants(this, isFocusable);
    const first = candidates.find((element) => element.hasAttribute('autofocus')) ?? candidates[0];
    if (first) focus(first);
  }
  showModal(): void {
    if (!this.open) focusState.modals.push(this);
    this.show();
  }
  close(result?: string): void {
    if (!this.open) return;
    this.open = false;
    this.returnValue = result ?? this.returnValue;
    focusState.modals = focusState.modals.filter((dialog) => dialog !== this);
    if (this._opener) focus(this._opener);
    queueTask(() => fire(this, new Event('close')));
  }
  requestClose(result?: string): void {
    if (fire(this, new Event('cancel', { cancelable: true }))) this.close(result);
  }
}
reflect(HTMLDialogElement, { booleans: 'open' });
