/** The kinds of event. Each is its parent plus some fields with defaults. */

import { Event, type EventInit, type EventTarget } from './event-target';

type EventClass<Instance, Init> = new (type: string, init?: Init | null) => Instance;

function extend<Instance extends Event, Init, Fields extends object>(
  name: string,
  Parent: EventClass<Instance, Init>,
  defaults: Fields,
): EventClass<Instance & Fields, Init & Partial<Fields>> {
  const entries = Object.entries(defaults);
  const Child = class extends (Parent as EventClass<Event, Init>) {
    constructor(type: string, init?: Init | null) {
      super(type, init);
      const [own, given] = [this as Record<string, unknown>, init as Record<string, unknown> | undefined];
      for (const [key, fallback] of entries) own[key] = given?.[key] ?? fallback;
    }
  };
  Object.defineProperty(Child, 'name', { value: name });
  return Child as EventClass<Event, Init> as EventClass<Instance & Fields, Init & Partial<Fields>>;
}

export interface Modifiers {
  altKey: boolean;
  ctrlKey: boolean;
  metaKey: boolean;
  shiftKey: boolean;
}

export const NO_MODIFIERS: Modifiers = { altKey: false, ctrlKey: false, metaKey: false, shiftKey: false };
export const MODIFIER_KEYS: Record<string, keyof Modifiers> = {
  Alt: 'altKey',
  Control: 'ctrlKey',
  Meta: 'metaKey',
  Shift: 'shiftKey',
};

const Base: EventClass<Event, EventInit> = Event;
const anything = null as unknown;
const target = null as EventTarget | null;

export const CustomEvent = extend('CustomEvent', Base, { detail: anything });
export const UIEvent = extend('UIEvent', Base, { view: anything, detail: 0, which: 0 });
export const FocusEvent = extend('FocusEvent', UIEvent, { relatedTarget: target });
export const InputEvent = extend('InputEvent', UIEvent, { data: anything, inputType: '', isComposing: false });
export const CompositionEvent = extend('CompositionEvent', UIEvent, { data: '' });
export const KeyboardEvent = extend('KeyboardEvent', UIEvent, {
  ...NO_MODIFIERS,
  ...{ key: '', code: '', keyCode: 0, charCode: 0, location: 0, repeat: false, isComposing: false },
});
export const MouseEvent = extend('MouseEvent', UIEvent, {
  ...NO_MODIFIERS,
  ...{ clientX: 0, clientY: 0, screenX: 0, screenY: 0, pageX: 0, pageY: 0, x: 0, y: 0, offsetX: 0, offsetY: 0 },
  ...{ movementX: 0, movementY: 0, button: 0, buttons: 0, relatedTarget: target },
});
export const PointerEvent = extend('PointerEvent', MouseEvent, {
  ...{ pointerId: 0, pointerType: '', isPrimary: false, width: 1, height: 1, pressure: 0 },
  ...{ tangentialPressure: 0, tiltX: 0, tiltY: 0, twist: 0 },
});
export const WheelEvent = extend('WheelEvent', MouseEvent, { deltaX: 0, deltaY: 0, deltaZ: 0, deltaMode: 0 });
export const DragEvent = extend('DragEvent', MouseEvent, { dataTransfer: anything });
export const SubmitEvent = extend('SubmitEvent', Base, { submitter: target });
export const AnimationEvent = extend('AnimationEvent', Base, { animationName: '', elapsedTime: 0, pseudoElement: '' });
export const TransitionEvent = extend('TransitionEvent', Base, { propertyName: '', elapsedTime: 0, pseudoElement: '' });
export const MessageEvent = extend('MessageEvent', Base, { data: anything, origin: '', source: anything, ports: [] });
export const PopStateEvent = extend('PopStateEvent', Base, { state: anything });
export const HashChangeEvent = extend('HashChangeEvent', Base, { oldURL: '', newURL: '' });
export const MediaQueryListEvent = extend('MediaQueryListEvent', Base, { media: '', matches: false });
export const ErrorEvent = extend('ErrorEvent', Base, {
  message: '',
  filename: '',
  lineno: 0,
  colno: 0,
  error: anything,
});
export const PromiseRejectionEvent = extend('PromiseRejectionEvent', Base, { promise: anything, reason: anything });

function getModifierState(this: Modifiers, key: string): boolean {
  return Object.hasOwn(MODIFIER_KEYS, key) && this[MODIFIER_KEYS[key]];
}

function initCustomEvent(this: Event, type: string, bubbles = false, cancelable = false, detail: unknown = null): void {
  Object.assign(this, { type, bubbles, cancelable, detail });
}

Object.assign(KeyboardEvent.prototype, { getModifierState });
Object.assign(MouseEvent.prototype, { getModifierState });
Object.assign(CustomEvent.prototype, { initCustomEvent });
Object.assign(WheelEvent, { DOM_DELTA_PIXEL: 0, DOM_DELTA_LINE: 1, DOM_DELTA_PAGE: 2 });

export const eventClasses = {
  ...{ Event, CustomEvent, UIEvent, FocusEvent, InputEvent, CompositionEvent, KeyboardEvent, MouseEvent },
  ...{ PointerEvent, WheelEvent, DragEvent, SubmitEvent, AnimationEvent, TransitionEvent, MessageEvent },
  ...{ PopStateEvent, HashChangeEvent, MediaQueryListEvent, ErrorEvent, PromiseRejectionEvent },
};

/** The events that elements, the document and the window have an `on...` property for. */
export const GLOBAL_EVENTS = `abort animationcancel animationend animationiteration animationstart auxclick beforeinput
  blur cancel change click close contextmenu dblclick drag dragend dragenter dragleave dragover dragstart drop error
  focus focusin focusout gotpointercapture input invalid keydown keypress keyup load lostpointercapture mousedown
  mouseenter mouseleave mousemove mouseout mouseover mouseup pointercancel pointerdown pointerenter pointerleave
  pointermove pointerout pointerover pointerup reset resize scroll scrollend select submit toggle transitioncancel
  transitionend transitionrun transitionstart wheel`;
