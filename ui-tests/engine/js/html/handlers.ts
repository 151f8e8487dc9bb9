/** Event handlers that are written as attributes: https://html.spec.whatwg.org/#event-handler-content-attributes */

import type { Attribute } from '../dom/attributes';
import { current } from '../dom/current';
import type { Element } from '../dom/element';
import { setHandler } from '../dom/event-target';
import { DOCUMENT } from '../dom/slots';
import { htmlName } from '../dom/tree';
import { words } from '../idl/interface';
import { hasToken } from '../idl/strings';
import { reportError } from '../loop/callbacks';
import { formOwner, isListed } from './forms/kinds';

/** The events that elements, the document and the window have an `on...` property for. */
export const GLOBAL_EVENTS = `abort animationcancel animationend animationiteration animationstart auxclick beforeinput
  beforetoggle blur cancel canplay canplaythrough change click close command contextmenu copy cuechange cut dblclick drag
  dragend dragenter dragleave dragover dragstart drop durationchange emptied ended error focus focusin focusout formdata
  gotpointercapture input invalid keydown keypress keyup load loadeddata loadedmetadata loadstart lostpointercapture
  mousedown mouseenter mouseleave mousemove mouseout mouseover mouseup paste pause play playing pointercancel
  pointerdown pointerenter pointerleave pointermove pointerout pointerover pointerup progress ratechange reset resize
  scroll scrollend securitypolicyviolation seeked seeking select selectionchange selectstart slotchange stalled submit
  suspend timeupdate toggle transitioncancel transitionend transitionrun transitionstart volumechange waiting wheel
  beforematch webkitAnimationEnd webkitAnimationIteration webkitAnimationStart webkitTransitionEnd`;

export const WINDOW_EVENTS = `afterprint beforeprint beforeunload hashchange languagechange message messageerror offline
  online pagehide pageshow popstate rejectionhandled storage unhandledrejection unload`;

/** On `<body>`, the handlers for these are the window's. */
export const FORWARDED_EVENTS = `${WINDOW_EVENTS} blur error focus load resize scroll`;

function compile(element: Element, body: string, parameters: string): object | null {
  try {
    // The body is checked alone first, so that it cannot close the function around it.
    new Function(parameters, body);
    const scoped = new Function(
      `with (arguments[0]) with (arguments[1]) with (this) return function (${parameters}) {\n${body}\n}`,
    );
    return scoped.call(element, element[DOCUMENT], (isListed(element) && formOwner(element)) || {}) as object;
  } catch (error) {
    reportError(error);
    return null;
  }
}

export function updateHandler(element: Element, { name }: Attribute, _old: string | null, body: string | null): void {
  if (!name.startsWith('on')) return;
  const type = words(GLOBAL_EVENTS).find((each) => `on${each.toLowerCase()}` === name) ?? name.slice(2);
  const isForwarded = ['body', 'frameset'].includes(htmlName(element)) && hasToken(FORWARDED_EVENTS, type);
  if (isForwarded ? element[DOCUMENT] !== current.document : !hasToken(GLOBAL_EVENTS, type)) return;
  const parameters = isForwarded && type === 'error' ? 'event, source, lineno, colno, error' : 'event';
  const later = (): object | null =>
    element[DOCUMENT] === current.document ? compile(element, body!, parameters) : null;
  setHandler(isForwarded ? current.window : element, type, null, body === null ? undefined : later);
}
