/** https://w3c.github.io/touch-events/. The host never sends these, but pages test for them, and tests make them. */

import { toDictionary, toLong } from '../idl/convert';
import { defineAttribute, defineInterface, toInterface, words } from '../idl/interface';
import { defineEvent } from './define-event';
import { EventTarget } from './event-target';
import { NO_MODIFIERS, UIEvent } from './events';

const FIELDS = Symbol('fields');
const MEASURES = words('clientX clientY screenX screenY pageX pageY radiusX radiusY rotationAngle force');

export class Touch {
  declare [FIELDS]: Record<string, unknown>;

  constructor(given: Record<string, unknown>) {
    const init = toDictionary(given);
    if (init.identifier === undefined) throw new TypeError('a touch needs an identifier');
    this[FIELDS] = { identifier: toLong(init.identifier), target: toInterface(init.target, EventTarget) };
    for (const name of MEASURES) this[FIELDS][name] = Number(init[name] ?? 0);
  }
}
defineInterface(Touch);
for (const name of ['identifier', 'target', ...MEASURES]) {
  defineAttribute(Touch, name, function () {
    return this[FIELDS][name];
  });
}

/** The lists stay what they were given as, since tests pass plain objects for touches. */
const none = Object.freeze([]) as readonly unknown[];

export const TouchEvent = defineEvent('TouchEvent', UIEvent, {
  ...NO_MODIFIERS,
  touches: none,
  targetTouches: none,
  changedTouches: none,
});
