/** Canvases, and frames and objects, which take up their space and stay empty. */

import { reflect } from '../../dom/attributes';
import { current } from '../../dom/current';
import { type Element, reflectTokens } from '../../dom/element';
import { Event, fire } from '../../dom/event-target';
import { DOCUMENT, ON_ATTRIBUTE, ON_CONNECT, SCOPE } from '../../dom/slots';
import { defineInterfaces, include } from '../../idl/interface';
import { queueTask } from '../../loop/tasks';
import { noteMissing } from '../../web/missing';
import { HTMLElement } from '../element';
import { ListedElement } from '../forms/control';
import { presentation } from '../steps';
import { loading, referrerPolicy } from './keywords';

abstract class Container extends HTMLElement {
  get contentDocument(): null {
    noteMissing(`the document in an <${this.localName}>`);
    return null;
  }
  get contentWindow(): null {
    noteMissing(`the window of an <${this.localName}>`);
    return null;
  }
}

/** A browser fires `load` for a frame that cannot be reached too. */
function announceEmpty(frame: Element): void {
  if (frame[SCOPE] === null || frame[DOCUMENT] !== current.document) return;
  queueTask(() => frame[SCOPE] !== null && fire(frame, new Event('load')));
}

export class HTMLIFrameElement extends HTMLElement {
  override [ON_CONNECT](): void {
    announceEmpty(this);
  }
  override [ON_ATTRIBUTE](name: string): void {
    if (name === 'src' || name === 'srcdoc') announceEmpty(this);
  }
}

export class HTMLObjectElement extends HTMLElement {}

export class HTMLCanvasElement extends HTMLElement {
  /** Null is how the standard says that a kind of context is not supported. */
  getContext(kind: string): object | null {
    if (kind === '2d') return presentation.contextOf(this);
    noteMissing(`HTMLCanvasElement.getContext("${kind}")`);
    return null;
  }
}

defineInterfaces(HTMLIFrameElement, HTMLObjectElement, HTMLCanvasElement);
include(Container, HTMLIFrameElement, HTMLObjectElement);
include(ListedElement, HTMLObjectElement);
reflect(HTMLCanvasElement, { unsigned: 'width:300 height:150' });
reflect(
  HTMLIFrameElement,
  {
    urls: 'src longDesc',
    strings: 'srcdoc name allow width height align scrolling frameBorder',
    emptied: 'marginHeight marginWidth',
    booleans: 'allowFullscreen',
  },
  { loading, referrerPolicy },
);
reflectTokens(
  HTMLIFrameElement,
  'sandbox',
  'sandbox',
  'allow-forms allow-modals allow-popups allow-same-origin allow-scripts',
);
reflect(HTMLObjectElement, {
  urls: 'data codeBase',
  strings: 'type width height align archive code standby codeType useMap',
  emptied: 'border',
  booleans: 'declare',
  unsigned: 'hspace vspace',
});
