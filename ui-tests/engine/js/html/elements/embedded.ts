/** Frames, canvases and objects, which take up their space and stay empty. */

import { reflect } from '../../dom/attributes';
import { reflectTokens } from '../../dom/element';
import { defineInterfaces, include } from '../../idl/interface';
import { HTMLElement } from '../element';
import { ListedElement } from '../forms/control';
import { loading, referrerPolicy } from './keywords';

abstract class Container extends HTMLElement {
  get contentDocument(): null {
    return null;
  }
  get contentWindow(): null {
    return null;
  }
}

export class HTMLIFrameElement extends HTMLElement {}
export class HTMLObjectElement extends HTMLElement {}

export class HTMLCanvasElement extends HTMLElement {
  /** Null is how the standard says that a kind of context is not supported. */
  getContext(_kind: string): null {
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
