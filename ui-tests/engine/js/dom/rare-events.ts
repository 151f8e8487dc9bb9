/** The kinds of event that few pages name. */

import { defineAttribute } from '../idl/interface';
import { defineEvent, defineInitializer, type EventClass, FIELDS, type WithFields } from './define-event';
import { Event, type EventInit } from './event';
import { UIEvent } from './events';

const Base: EventClass<Event, EventInit> = Event;
const anything = null as unknown;

export const BeforeUnloadEvent = defineEvent('BeforeUnloadEvent', Base, {});
export const CommandEvent = defineEvent('CommandEvent', Base, { source: anything, command: '' });
export const FormDataEvent = defineEvent('FormDataEvent', Base, { formData: anything });
export const TextEvent = defineEvent('TextEvent', UIEvent, { data: '' });
export const DeviceMotionEvent = defineEvent('DeviceMotionEvent', Base, {
  acceleration: anything,
  accelerationIncludingGravity: anything,
  rotationRate: anything,
  interval: 0,
});
export const DeviceOrientationEvent = defineEvent('DeviceOrientationEvent', Base, {
  alpha: anything,
  beta: anything,
  gamma: anything,
  absolute: false,
});

defineInitializer(TextEvent, 'initTextEvent', 'view data');
defineAttribute(
  BeforeUnloadEvent,
  'returnValue',
  function () {
    return (this as WithFields)[FIELDS].returnValue ?? '';
  },
  function (value: unknown) {
    (this as WithFields)[FIELDS].returnValue = `${value}`;
  },
);
