/** https://dom.spec.whatwg.org/#interface-shadowroot */

import { fail, toDictionary, toEnum } from '../idl/convert';
import { allocate, defineInterfaces, illegalConstructor, words } from '../idl/interface';
import type { Element } from './element';
import { defineHandlers, EVENT_PARENT, type Event, type EventTarget, isFirstTargetIn } from './event-target';
import { SLOTS } from './flat-tree';
import { DocumentFragment } from './fragment';
import { isCustomName } from './names';
import { initNode } from './node';
import { customization } from './reactions';
import { trackSlots } from './slot-changes';
import { CUSTOM, DOCUMENT, HOST, SCOPE, SHADOW, SHADOW_INIT } from './slots';
import { language, notify, steps } from './steps';
import { htmlName, versions } from './tree';

export interface ShadowInit {
  mode: 'open' | 'closed';
  slotAssignment: 'named' | 'manual';
  delegatesFocus: boolean;
  clonable: boolean;
  serializable: boolean;
}

const HOSTS = words('article aside blockquote body div footer h1 h2 h3 h4 h5 h6 header main nav p section span');

export class ShadowRoot extends DocumentFragment {
  declare [HOST]: Element;
  declare [SHADOW_INIT]: ShadowInit;
  declare [SLOTS]: Map<string, Element>;

  constructor() {
    super();
    illegalConstructor();
  }
  get mode(): string {
    return this[SHADOW_INIT].mode;
  }
  get slotAssignment(): string {
    return this[SHADOW_INIT].slotAssignment;
  }
  get delegatesFocus(): boolean {
    return this[SHADOW_INIT].delegatesFocus;
  }
  get clonable(): boolean {
    return this[SHADOW_INIT].clonable;
  }
  get serializable(): boolean {
    return this[SHADOW_INIT].serializable;
  }
  get host(): Element {
    return this[HOST];
  }
  override [EVENT_PARENT](event?: Event): EventTarget | null {
    return event && !event.composed && isFirstTargetIn(event, this) ? null : this[HOST];
  }
}
defineInterfaces(ShadowRoot);
defineHandlers(ShadowRoot.prototype, 'slotchange');
language.extend(ShadowRoot);

export function toShadowInit(given: object): ShadowInit {
  const init = toDictionary(given as ShadowInit);
  return {
    clonable: Boolean(init.clonable),
    delegatesFocus: Boolean(init.delegatesFocus),
    mode: toEnum(init.mode, ['open', 'closed']),
    serializable: Boolean(init.serializable),
    slotAssignment: toEnum(init.slotAssignment === undefined ? 'named' : init.slotAssignment, ['named', 'manual']),
  };
}

/** https://dom.spec.whatwg.org/#concept-attach-a-shadow-root */
export function attachShadow(host: Element, init: ShadowInit): ShadowRoot {
  const name = htmlName(host);
  const definition = customization.lookUp(host[DOCUMENT], name, host[CUSTOM]?.is ?? null);
  if (!(HOSTS.includes(name) || isCustomName(name)) || definition?.disabledFeatures.includes('shadow')) {
    fail('NotSupportedError', `<${host.localName}> cannot have a shadow root`);
  }
  if (host[SHADOW]) fail('NotSupportedError', 'the element has a shadow root already');
  const root = initNode(allocate(ShadowRoot), host[DOCUMENT]);
  root[HOST] = host;
  root[SHADOW_INIT] = init;
  root[SLOTS] = new Map();
  if (host[SCOPE] !== null) root[SCOPE] = root;
  host[SHADOW] = root;
  versions.any++;
  trackSlots();
  notify(steps.flatTreeChanged, host);
  return root;
}
