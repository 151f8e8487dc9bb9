/** The kinds of event that every page meets: those of the DOM, UI Events and HTML. */

import { fail } from '../idl/convert';
import { defineAttribute, enumerate, words } from '../idl/interface';
import { asciiLowercase } from '../idl/strings';
import { defineEvent, defineInitializer, type EventClass, FIELDS, type WithFields } from './define-event';
import { IS_MOUSE_EVENT } from './dispatch';
import { Event, type EventInit, STATE } from './event';
import type { EventTarget } from './event-target';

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

/** What an edit is about to replace. */
export const TARGET_RANGES = Symbol('target ranges');

const Base: EventClass<Event, EventInit> = Event;
const anything = null as unknown;
const target = null as EventTarget | null;

export const CustomEvent = defineEvent('CustomEvent', Base, { detail: anything });
export const UIEvent = defineEvent('UIEvent', Base, { view: anything, detail: 0, which: 0 });
export const FocusEvent = defineEvent('FocusEvent', UIEvent, { relatedTarget: target });
export const InputEvent = defineEvent('InputEvent', UIEvent, {
  data: anything,
  inputType: '',
  isComposing: false,
  dataTransfer: anything,
});
export const CompositionEvent = defineEvent('CompositionEvent', UIEvent, { data: '' });
export const KeyboardEvent = defineEvent(
  'KeyboardEvent',
  UIEvent,
  { ...NO_MODIFIERS, key: '', code: '', keyCode: 0, charCode: 0, location: 0, repeat: false, isComposing: false },
  enumerate(0, 'DOM_KEY_LOCATION_STANDARD DOM_KEY_LOCATION_LEFT DOM_KEY_LOCATION_RIGHT DOM_KEY_LOCATION_NUMPAD'),
);
export const MouseEvent = defineEvent('MouseEvent', UIEvent, {
  ...NO_MODIFIERS,
  clientX: 0,
  clientY: 0,
  screenX: 0,
  screenY: 0,
  movementX: 0,
  movementY: 0,
  button: 0,
  buttons: 0,
  relatedTarget: target,
});
export const PointerEvent = defineEvent('PointerEvent', MouseEvent, {
  pointerId: 0,
  pointerType: '',
  isPrimary: false,
  width: 1,
  height: 1,
  pressure: 0,
  tangentialPressure: 0,
  tiltX: 0,
  tiltY: 0,
  twist: 0,
  altitudeAngle: Math.PI / 2,
  azimuthAngle: 0,
});
export const WheelEvent = defineEvent(
  'WheelEvent',
  MouseEvent,
  { deltaX: 0, deltaY: 0, deltaZ: 0, deltaMode: 0 },
  enumerate(0, 'DOM_DELTA_PIXEL DOM_DELTA_LINE DOM_DELTA_PAGE'),
);
export const DragEvent = defineEvent('DragEvent', MouseEvent, { dataTransfer: anything });
export const SubmitEvent = defineEvent('SubmitEvent', Base, { submitter: target });
export const ToggleEvent = defineEvent('ToggleEvent', Base, { oldState: '', newState: '', source: target });
export const AnimationEvent = defineEvent('AnimationEvent', Base, {
  animationName: '',
  elapsedTime: 0,
  pseudoElement: '',
});
export const TransitionEvent = defineEvent('TransitionEvent', Base, {
  propertyName: '',
  elapsedTime: 0,
  pseudoElement: '',
});
export const MessageEvent = defineEvent('MessageEvent', Base, {
  data: anything,
  origin: '',
  lastEventId: '',
  source: anything,
  ports: Object.freeze([]) as readonly unknown[],
});
export const PopStateEvent = defineEvent('PopStateEvent', Base, { state: anything, hasUAVisualTransition: false });
export const HashChangeEvent = defineEvent('HashChangeEvent', Base, { oldURL: '', newURL: '' });
export const MediaQueryListEvent = defineEvent('MediaQueryListEvent', Base, { media: '', matches: false });
export const ErrorEvent = defineEvent('ErrorEvent', Base, {
  message: '',
  filename: '',
  lineno: 0,
  colno: 0,
  error: undefined as unknown,
});
export const PromiseRejectionEvent = defineEvent('PromiseRejectionEvent', Base, {
  promise: anything,
  reason: anything,
});

function getModifierState(this: Modifiers, key: string): boolean {
  return Object.hasOwn(MODIFIER_KEYS, key) && this[MODIFIER_KEYS[key]];
}

Object.assign(KeyboardEvent.prototype, { getModifierState });
Object.assign(MouseEvent.prototype, { getModifierState, [IS_MOUSE_EVENT]: true });
Object.assign(InputEvent.prototype, {
  getTargetRanges(this: { [TARGET_RANGES]?: unknown[] }): unknown[] {
    return [...(this[TARGET_RANGES] ?? [])];
  },
});
Object.assign(PointerEvent.prototype, {
  getCoalescedEvents(this: Event): Event[] {
    return this.isTrusted && this.type === 'pointermove' ? [this] : [];
  },
  getPredictedEvents: (): Event[] => [],
});
defineAttribute(MouseEvent, 'which', function () {
  return this.button + 1;
});
for (const [name, delta] of [
  ['wheelDeltaX', 'deltaX'],
  ['wheelDeltaY', 'deltaY'],
] as const) {
  defineAttribute(WheelEvent, name, function () {
    return Math.trunc(-this[delta]) || 0;
  });
}
defineAttribute(WheelEvent, 'wheelDelta', function () {
  return Math.trunc(-(this.deltaY || this.deltaX)) || 0;
});
defineAttribute(KeyboardEvent, 'which', function () {
  return (this as Event as WithFields)[FIELDS].which ?? (this.charCode || this.keyCode);
});

const MODIFIER_ARGUMENTS = 'ctrlKey altKey shiftKey metaKey';
defineInitializer(CustomEvent, 'initCustomEvent', 'detail');
defineInitializer(UIEvent, 'initUIEvent', 'view detail');
defineInitializer(CompositionEvent, 'initCompositionEvent', 'view data');
defineInitializer(KeyboardEvent, 'initKeyboardEvent', `view key location ${MODIFIER_ARGUMENTS}`);
defineInitializer(MessageEvent, 'initMessageEvent', 'data origin lastEventId source ports');
defineInitializer(
  MouseEvent,
  'initMouseEvent',
  `view detail screenX screenY clientX clientY ${MODIFIER_ARGUMENTS} button relatedTarget`,
);

export const eventClasses = {
  Event,
  CustomEvent,
  UIEvent,
  FocusEvent,
  InputEvent,
  CompositionEvent,
  KeyboardEvent,
  MouseEvent,
  PointerEvent,
  WheelEvent,
  DragEvent,
  SubmitEvent,
  ToggleEvent,
  AnimationEvent,
  TransitionEvent,
  MessageEvent,
  PopStateEvent,
  HashChangeEvent,
  MediaQueryListEvent,
  ErrorEvent,
  PromiseRejectionEvent,
};

const LEGACY_KINDS = `BeforeUnloadEvent CompositionEvent CustomEvent DeviceMotionEvent DeviceOrientationEvent DragEvent
  Event Events=Event FocusEvent HashChangeEvent HTMLEvents=Event KeyboardEvent MessageEvent MouseEvent
  MouseEvents=MouseEvent StorageEvent SVGEvents=Event TextEvent UIEvent UIEvents=UIEvent`;

/** https://dom.spec.whatwg.org/#dom-document-createevent */
export function createLegacyEvent(kind: string): Event {
  const entry = words(LEGACY_KINDS).find((each) => asciiLowercase(each.split('=')[0]) === asciiLowercase(kind));
  const type = entry && (Reflect.get(globalThis, entry.split('=').at(-1)!) as typeof Event | undefined);
  if (!type) return fail('NotSupportedError', `"${kind}" is not a kind of event that createEvent makes`);
  const event = new type('');
  event[STATE].initialized = false;
  return event;
}
