/** https://html.spec.whatwg.org/#the-button-element */

import { attribute, hasAttribute, reflect, setAttribute } from '../../dom/attributes';
import type { Element } from '../../dom/element';
import { ACTIVATE, type Activation, fire } from '../../dom/event-target';
import { elementById } from '../../dom/indexes';
import type * as rareEvents from '../../dom/rare-events';
import { htmlName, rootOf } from '../../dom/tree';
import { defineInterfaces, include } from '../../idl/interface';
import { loadModule } from '../../idl/lazy';
import { HTMLElement } from '../element';
import type { HTMLDialogElement } from '../elements/dialog';
import type * as popovers from '../popover';
import { DEFAULT_ENCODING, ENCODINGS, Labelable, ListedElement, reflectAction } from './control';
import { buttonType, formOwner, isDisabled } from './kinds';
import { ENTRIES, type Entry, FLAWS } from './steps';
import type * as submissions from './submission';
import type { Flaws } from './validity';

const popover = (): typeof popovers => loadModule('html/popover.ts');
const submission = (): typeof submissions => loadModule('html/forms/submission.ts');

/** https://html.spec.whatwg.org/#attr-button-command */
function runCommand(button: Element, target: Element): void {
  const command = attribute(button, 'command') ?? '';
  const { CommandEvent } = loadModule<typeof rareEvents>('dom/rare-events.ts');
  if (!fire(target, new CommandEvent('command', { command, source: button, cancelable: true }))) return;
  if (command.endsWith('-popover')) return popover().actOnPopover(button, target, command.split('-')[0]);
  if (htmlName(target) !== 'dialog') return;
  const [dialog, result] = [target as HTMLDialogElement, attribute(button, 'value') ?? undefined];
  if (command === 'close') dialog.close(result);
  else if (command === 'request-close') dialog.requestClose(result);
  else if (command === 'show-modal' && !hasAttribute(dialog, 'open')) dialog.showModal();
}

export function activateButton(button: Element): Activation {
  return (proceed) => {
    if (!proceed || isDisabled(button)) return;
    const [form, type] = [formOwner(button), buttonType(button)];
    if (form && type === 'submit') return submission().requestSubmit(form, button);
    if (form && type === 'reset') return submission().resetForm(form);
    const commanded = elementById(rootOf(button), attribute(button, 'commandfor') ?? '');
    if (commanded) return runCommand(button, commanded);
    if (!hasAttribute(button, 'popovertarget')) return;
    popover().actOnPopover(button, popover().popoverTargetOf(button), Reflect.get(button, 'popoverTargetAction'));
  };
}

/** What `<button>` and `<input>` share as buttons. */
export abstract class Submitter extends HTMLElement {
  get popoverTargetElement(): Element | null {
    return popover().popoverTargetOf(this);
  }
  set popoverTargetElement(target: Element | null) {
    if (target) popover().explicitTargets.set(this, target);
    setAttribute(this, 'popovertarget', target ? '' : null);
  }
}
reflectAction(Submitter, 'formAction');
reflect(
  Submitter,
  { strings: 'formTarget', booleans: 'formNoValidate' },
  {
    formEnctype: { values: ENCODINGS, invalid: DEFAULT_ENCODING },
    formMethod: { values: 'get post dialog', invalid: 'get' },
    popoverTargetAction: { values: 'toggle show hide', missing: 'toggle' },
  },
);

export class HTMLButtonElement extends HTMLElement {
  get type(): string {
    return buttonType(this);
  }
  set type(type: string) {
    setAttribute(this, 'type', `${type}`);
  }
  override [ACTIVATE](): Activation {
    return activateButton(this);
  }
  [ENTRIES](name: string): Entry[] {
    return [[name, attribute(this, 'value') ?? '']];
  }
  [FLAWS](): Flaws {
    return {};
  }
}
defineInterfaces(HTMLButtonElement);
for (const mixin of [ListedElement, Labelable, Submitter]) include(mixin, HTMLButtonElement);
reflect(HTMLButtonElement, { strings: 'value command', booleans: 'disabled' });
