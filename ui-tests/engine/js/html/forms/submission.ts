/** https://html.spec.whatwg.org/#form-submission-2. There is no server, so only a GET goes anywhere. */

import { attribute, hasAttribute } from '../../dom/attributes';
import type { Element } from '../../dom/element';
import { Event, fire } from '../../dom/event-target';
import { SubmitEvent } from '../../dom/events';
import { withReactions } from '../../dom/reactions';
import { SCOPE } from '../../dom/slots';
import { ancestorNamed, htmlName } from '../../dom/tree';
import { loadModule } from '../../idl/lazy';
import { native } from '../../native';
import type * as history from '../../web/history';
import { parseInPage } from '../../web/url';
import { click } from '../element';
import type * as dialogs from '../elements/dialog';
import { stateChanged } from '../steps';
import type * as formData from './form-data';
import { isTextField } from './kinds';
import { defaultButton, membersOf } from './members';
import { RESET, USED } from './steps';
import { reportValidity } from './validity';

const submitting = new Set<Element>();
const resetting = new Set<Element>();

/** Runs `work` unless it is already running for this form. */
function once(running: Set<Element>, form: Element, work: () => boolean): boolean {
  if (running.has(form)) return false;
  running.add(form);
  try {
    return work();
  } finally {
    running.delete(form);
  }
}

export function submit(form: Element, submitter: Element | null): void {
  const entries =
    form[SCOPE] && loadModule<typeof formData>('html/forms/form-data.ts').constructEntries(form, submitter);
  if (!entries) return;
  const [method, action, target] = ['method', 'action', 'target'].map(
    (name) => (submitter && attribute(submitter, `form${name}`)) ?? attribute(form, name),
  );
  const staysHere = /^(|_self|_top|_parent)$/i.test(target ?? '');
  const url = action && !/^(post|dialog)$/i.test(method ?? '') && staysHere && parseInPage(action);
  if (url) {
    const query = native.serializeQuery(
      entries.flatMap(([name, value]) => [name, typeof value === 'string' ? value : (value as { name: string }).name]),
    );
    return loadModule<typeof history>('web/history.ts').navigate(
      `${url.href.split(/[?#]/, 1)[0]}?${query}${url.hash}`,
      false,
    );
  }
  if (method?.toLowerCase() !== 'dialog')
    return native.log('a form was submitted without preventDefault(); the host stays on this page');
  const dialog = ancestorNamed<dialogs.HTMLDialogElement>(form, 'dialog');
  const result = (submitter && attribute(submitter, 'value')) ?? undefined;
  if (dialog) loadModule<typeof dialogs>('html/elements/dialog.ts').closeDialog(dialog, result);
}

export function requestSubmit(form: Element, submitter: Element | null): void {
  const announce = (): boolean => {
    const { controls } = membersOf(form);
    for (const control of controls) control[USED] = true;
    stateChanged(form);
    const validates = !hasAttribute(form, 'novalidate') && !(submitter && hasAttribute(submitter, 'formnovalidate'));
    if (validates && !reportValidity(controls)) return false;
    return fire(form, new SubmitEvent('submit', { bubbles: true, cancelable: true, submitter }));
  };
  if (form[SCOPE] !== null && once(submitting, form, announce)) submit(form, submitter);
}

/** What Enter does in a field: https://html.spec.whatwg.org/#implicit-submission */
export function submitImplicitly(form: Element): void {
  const button = defaultButton(form);
  const fields = membersOf(form).controls.filter((control) => htmlName(control) === 'input' && isTextField(control));
  if (button) click(button);
  else if (fields.length === 1) requestSubmit(form, null);
}

export function resetForm(form: Element): void {
  if (!once(resetting, form, () => fire(form, new Event('reset', { bubbles: true, cancelable: true })))) return;
  withReactions(() => membersOf(form).controls.forEach((control) => control[RESET]?.()));
}
