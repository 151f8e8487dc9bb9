/** https://html.spec.whatwg.org/#the-progress-element, and `<meter>`. */

import { attribute, hasAttribute, setAttribute } from '../../dom/attributes';
import type { Element } from '../../dom/element';
import { toDouble } from '../../idl/convert';
import { defineAttribute, defineInterfaces, include } from '../../idl/interface';
import { parseDecimal } from '../../idl/strings';
import { HTMLElement } from '../element';
import { Labelable } from './control';

const stated = (element: Element, name: string): number | undefined => parseDecimal(attribute(element, name));
const clamp = (number: number, min: number, max: number): number => Math.min(Math.max(number, min), max);

export class HTMLProgressElement extends HTMLElement {
  get value(): number {
    return clamp(stated(this, 'value') ?? 0, 0, this.max);
  }
  set value(value: number) {
    setAttribute(this, 'value', `${toDouble(value)}`);
  }
  get max(): number {
    return Math.max(stated(this, 'max') ?? 0, 0) || 1;
  }
  set max(max: number) {
    if (toDouble(max) > 0) setAttribute(this, 'max', `${toDouble(max)}`);
  }
  get position(): number {
    return hasAttribute(this, 'value') ? this.value / this.max : -1;
  }
}

function meterValues(meter: Element): Record<string, number> {
  const min = stated(meter, 'min') ?? 0;
  const max = Math.max(stated(meter, 'max') ?? 1, min);
  const low = clamp(stated(meter, 'low') ?? min, min, max);
  const high = clamp(stated(meter, 'high') ?? max, low, max);
  const optimum = clamp(stated(meter, 'optimum') ?? (min + max) / 2, min, max);
  return { min, max, low, high, optimum, value: clamp(stated(meter, 'value') ?? 0, min, max) };
}

export class HTMLMeterElement extends HTMLElement {}

defineInterfaces(HTMLProgressElement, HTMLMeterElement);
include(Labelable, HTMLProgressElement, HTMLMeterElement);
for (const name of ['value', 'min', 'max', 'low', 'high', 'optimum']) {
  defineAttribute(
    HTMLMeterElement,
    name,
    function () {
      return meterValues(this)[name];
    },
    function (value: unknown) {
      setAttribute(this, name, `${toDouble(value)}`);
    },
  );
}
