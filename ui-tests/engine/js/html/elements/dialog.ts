/** https://html.spec.whatwg.org/#the-dialog-element */

import { attribute, hasAttribute, reflect, setAttribute } from '../../dom/attributes';
import type { Element } from '../../dom/element';
import { Event, fire } from '../../dom/event-target';
import { ON_DISCONNECT } from '../../dom/slots';
import { shadowContains } from '../../dom/tree';
import { fail } from '../../idl/convert';
import { defineInterfaces } from '../../idl/interface';
import { keywordOf } from '../../idl/reflect';
import { queueTask } from '../../loop/tasks';
import { HTMLElement } from '../element';
import { focus, focusDelegate, focusedElement } from '../focus';
import { hidePopoversOutside } from '../popover';
import { setState, states } from '../states';
import { announceToggle, queueToggle } from './toggle';

const RETURN_VALUE = Symbol('return value');
const OPENER = Symbol('previously focused element');

function open(dialog: HTMLDialogElement, modal: boolean): void {
  if (hasAttribute(dialog, 'open')) {
    if (states.modal.has(dialog) !== modal) fail('InvalidStateError', 'the dialog is already open in the other way');
    return;
  }
  if (modal && !dialog.isConnected) fail('InvalidStateError', 'the dialog is not in a document');
  if (modal && states['popover-open'].has(dialog)) fail('InvalidStateError', 'the dialog is open as a popover');
  if (!announceToggle(dialog, true) || hasAttribute(dialog, 'open')) return;
  queueToggle(dialog, true);
  dialog[OPENER] = focusedElement();
  setAttribute(dialog, 'open', '');
  setState(dialog, 'modal', modal);
  hidePopoversOutside(dialog);
  focus((hasAttribute(dialog, 'autofocus') ? null : focusDelegate(dialog)) ?? dialog);
}

export function closeDialog(dialog: HTMLDialogElement, result: string | undefined): void {
  if (!hasAttribute(dialog, 'open')) return;
  announceToggle(dialog, false);
  if (!hasAttribute(dialog, 'open')) return;
  queueToggle(dialog, false);
  const [opener, wasModal] = [dialog[OPENER], states.modal.has(dialog)];
  dialog[OPENER] = null;
  setAttribute(dialog, 'open', null);
  setState(dialog, 'modal', false);
  if (result !== undefined) dialog[RETURN_VALUE] = `${result}`;
  if (opener && (wasModal || shadowContains(dialog, focusedElement()))) focus(opener);
  queueTask(() => fire(dialog, new Event('close')));
}

export class HTMLDialogElement extends HTMLElement {
  declare [RETURN_VALUE]?: string;
  declare [OPENER]?: Element | null;

  get returnValue(): string {
    return this[RETURN_VALUE] ?? '';
  }
  set returnValue(value: string) {
    this[RETURN_VALUE] = `${value}`;
  }
  get closedBy(): string {
    const missing = states.modal.has(this) ? 'closerequest' : 'none';
    return keywordOf(attribute(this, 'closedby'), { values: 'any closerequest none', missing })!;
  }
  set closedBy(value: string) {
    setAttribute(this, 'closedby', `${value}`);
  }
  show(): void {
    open(this, false);
  }
  showModal(): void {
    open(this, true);
  }
  close(result: string | undefined = undefined): void {
    closeDialog(this, result);
  }
  requestClose(result: string | undefined = undefined): void {
    if (hasAttribute(this, 'open') && fire(this, new Event('cancel', { cancelable: true }))) closeDialog(this, result);
  }
  override [ON_DISCONNECT](): void {
    setState(this, 'modal', false);
  }
}
defineInterfaces(HTMLDialogElement);
reflect(HTMLDialogElement, { booleans: 'open' });
