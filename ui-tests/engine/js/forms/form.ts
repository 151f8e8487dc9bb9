/** `<form>` and `FormData`. A submission that the app does not cancel goes nowhere: there is no other page. */

import { collection, type HTMLCollection } from '../dom/collections';
import { Event, fire } from '../dom/event-target';
import { SubmitEvent } from '../dom/events';
import { HTMLDialogElement, HTMLElement } from '../dom/html-elements';
import { descendants } from '../dom/node';
import { reflect } from '../dom/reflection';
import { native } from '../native';
import { PairList } from '../web/pair-list';
import { Control } from './control';

export class HTMLFormElement extends HTMLElement {
  declare noValidate: boolean;
  declare method: string;

  get _controls(): Control[] {
    return descendants(
      this.getRootNode(),
      (element) => element instanceof Control && element.form === this,
    ) as Control[];
  }
  get elements(): HTMLCollection<Control> {
    const list = collection(this._controls);
    for (const control of list)
      for (const key of [control.name, control.id]) if (key && !(key in list)) Reflect.set(list, key, control);
    return list;
  }

  checkValidity(): boolean {
    return this._controls.filter((control) => !control.checkValidity()).length === 0;
  }
  reportValidity(): boolean {
    const invalid = this._controls.filter((control) => !control.checkValidity());
    invalid[0]?.focus();
    return invalid.length === 0;
  }
  requestSubmit(submitter: Control | null = null): void {
    if (!this.noValidate && !submitter?.hasAttribute('formnovalidate') && !this.reportValidity()) return;
    if (fire(this, new SubmitEvent('submit', { bubbles: true, cancelable: true, submitter }))) this._submit(submitter);
  }
  submit(): void {
    this._submit(null);
  }
  reset(): void {
    if (!fire(this, new Event('reset', { bubbles: true, cancelable: true }))) return;
    for (const control of this._controls) control._reset?.();
  }

  _submit(submitter: Control | null): void {
    const dialog = this.method === 'dialog' ? this.closest('dialog') : null;
    if (dialog instanceof HTMLDialogElement) dialog.close(submitter?.getAttribute('value') ?? undefined);
    else native.log('a form was submitted without preventDefault(); the host stays on this page');
  }
  /** What Enter does in a text field. */
  _submitImplicitly(): void {
    const button = this._controls.find((control) => Reflect.get(control, 'type') === 'submit');
    if (button) button.click();
    else if (this._controls.filter((control) => control._isText && control.localName === 'input').length === 1)
      this.requestSubmit();
  }
}
reflect(HTMLFormElement, { urls: 'action', strings: 'name method target enctype', booleans: 'noValidate' });

export class FormData extends PairList {
  constructor(form?: HTMLFormElement, submitter?: Control | null) {
    super();
    for (const control of form?._controls ?? []) {
      if (control.name === '' || control._disabled) continue;
      const values = control === submitter ? [control.getAttribute('value') ?? ''] : (control._values?.() ?? []);
      for (const value of values) this.append(control.name, value);
    }
  }
}
