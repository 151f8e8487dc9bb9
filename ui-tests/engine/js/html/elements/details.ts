/** https://html.spec.whatwg.org/#the-details-element */

import { attribute, hasAttribute, reflect, setAttribute } from '../../dom/attributes';
import type { Element } from '../../dom/element';
import { STATE } from '../../dom/event';
import { ACTIVATE, type Activation, type Event } from '../../dom/event-target';
import { ON_ATTRIBUTE, ON_CONNECT, ON_DISCONNECT } from '../../dom/slots';
import { firstChildNamed, rootOf } from '../../dom/tree';
import { defineInterfaces } from '../../idl/interface';
import { HTMLElement } from '../element';
import { queueToggle } from './toggle';

/** The connected ones that are open and have a name. Of those with one name, one may be open. */
const exclusive = new Set<Element>();

function rivalOf(details: Element): Element | undefined {
  const name = attribute(details, 'name');
  return [...exclusive].find(
    (other) => other !== details && attribute(other, 'name') === name && rootOf(other) === rootOf(details),
  );
}

function keepExclusive(details: Element, wins: boolean): void {
  exclusive.delete(details);
  if (!details.isConnected || !attribute(details, 'name') || !hasAttribute(details, 'open')) return;
  const rival = rivalOf(details);
  exclusive.add(details);
  if (rival) setAttribute(wins ? rival : details, 'open', null);
}

export class HTMLDetailsElement extends HTMLElement {
  override [ON_ATTRIBUTE](name: string, value: string | null, old: string | null): void {
    if (name === 'open' && (value === null) !== (old === null)) queueToggle(this, value !== null);
    if (name === 'open' || name === 'name') keepExclusive(this, name === 'open');
  }
  override [ON_CONNECT](): void {
    keepExclusive(this, false);
  }
  override [ON_DISCONNECT](): void {
    exclusive.delete(this);
  }
  /** A summary has no interface of its own, so its click is handled here, one step further up. */
  override [ACTIVATE](event: Event): Activation | undefined {
    const summary = firstChildNamed(this, 'summary');
    if (!event[STATE].path.some((stop) => stop.current === summary)) return undefined;
    return (proceed) => proceed && setAttribute(this, 'open', hasAttribute(this, 'open') ? null : '');
  }
}
defineInterfaces(HTMLDetailsElement);
reflect(HTMLDetailsElement, { strings: 'name', booleans: 'open' });
