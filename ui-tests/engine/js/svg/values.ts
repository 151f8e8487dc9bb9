/** The objects that stand for SVG's attributes: https://svgwg.org/svg2-draft/types.html#ReflectingAttributes */

import { attribute, findByNamespace, setAttribute } from '../dom/attributes';
import type { Element } from '../dom/element';
import { XLINK } from '../dom/names';
import { fail, toDouble } from '../idl/convert';
import {
  allocate,
  defineAttribute,
  defineInterfaces,
  illegalConstructor,
  type Interface,
  words,
} from '../idl/interface';

const ELEMENT = Symbol('element');
const NAME = Symbol('attribute name');
const UNITS: Record<string, number> = { '': 1, px: 1, in: 96, cm: 96 / 2.54, mm: 96 / 25.4, pt: 96 / 72, pc: 16 };

class Reflecting {
  declare [ELEMENT]: Element;
  declare [NAME]: string;

  constructor() {
    illegalConstructor();
  }
}

function reflecting<T extends Reflecting>(type: Interface<T>, element: Element, name: string): T {
  return Object.assign(allocate(type), { [ELEMENT]: element, [NAME]: name });
}

export class SVGAnimatedString extends Reflecting {
  get baseVal(): string {
    return attribute(this[ELEMENT], this[NAME]) ?? findByNamespace(this[ELEMENT], XLINK, this[NAME])?.value ?? '';
  }
  set baseVal(value: string) {
    setAttribute(this[ELEMENT], this[NAME], `${value}`);
  }
  get animVal(): string {
    return this.baseVal;
  }
}

export const numbersIn = (text: string): number[] => text.match(/[-+]?(\d*\.\d+|\d+)(e[-+]?\d+)?/gi)?.map(Number) ?? [];

/** What 100% is: a side of the nearest viewport, or for an outermost `<svg>` of its own box. */
function wholeFor(element: Element, name: string): number {
  const isVertical = /y|height/.test(name);
  const viewport = element.parentElement?.closest('svg');
  const box = numbersIn((viewport && attribute(viewport, 'viewBox')) ?? '');
  return box[isVertical ? 3 : 2] ?? (viewport ?? element)[isVertical ? 'clientHeight' : 'clientWidth'];
}

export class SVGLength extends Reflecting {
  get valueAsString(): string {
    const fills = this[ELEMENT].localName === 'svg' && /width|height/.test(this[NAME]);
    return attribute(this[ELEMENT], this[NAME]) ?? (fills ? '100%' : '0');
  }
  set valueAsString(text: string) {
    setAttribute(this[ELEMENT], this[NAME], `${text}`);
  }
  get valueInSpecifiedUnits(): number {
    return parseFloat(this.valueAsString) || 0;
  }
  get value(): number {
    const unit = /[a-z%]*$/i.exec(this.valueAsString.trim())![0];
    if (unit !== '%')
      return (
        this.valueInSpecifiedUnits *
        (UNITS[unit] ?? fail('NotSupportedError', `SVGLength in ${unit} is not supported by this host`))
      );
    const isOutermost = this[ELEMENT].localName === 'svg' && !this[ELEMENT].parentElement?.closest('svg');
    return wholeFor(this[ELEMENT], this[NAME]) * (isOutermost ? 1 : this.valueInSpecifiedUnits / 100);
  }
  set value(value: number) {
    this.valueAsString = `${toDouble(value)}`;
  }
}

export class SVGAnimatedLength extends Reflecting {
  get baseVal(): SVGLength {
    return reflecting(SVGLength, this[ELEMENT], this[NAME]);
  }
  get animVal(): SVGLength {
    return this.baseVal;
  }
}

const DEGREES: Record<string, number> = { '': 1, deg: 1, rad: 180 / Math.PI, grad: 0.9 };
const TEXT = Symbol('text');

/** Old libraries look for this to tell whether there is SVG. */
export class SVGAngle {
  declare [TEXT]?: string;

  constructor() {
    illegalConstructor();
  }
  get valueAsString(): string {
    return this[TEXT] ?? '0';
  }
  set valueAsString(text: string) {
    if (!/^[-+]?[\d.]+(deg|g?rad)?$/.test(text)) fail('SyntaxError', `"${text}" is not an angle`);
    this[TEXT] = `${text}`;
  }
  get valueInSpecifiedUnits(): number {
    return parseFloat(this.valueAsString);
  }
  get value(): number {
    return this.valueInSpecifiedUnits * DEGREES[/[a-z]*$/.exec(this.valueAsString)![0]];
  }
  set value(degrees: number) {
    this[TEXT] = `${toDouble(degrees)}`;
  }
}
defineInterfaces(SVGAnimatedString, SVGLength, SVGAnimatedLength, SVGAngle);

/** `names` is a list of `property`, with `=attribute` where that is another name. */
export function reflectAnimated(type: Interface<Element>, kind: Interface<Reflecting>, names: string): void {
  for (const entry of words(names)) {
    const [property, name = property] = entry.split('=');
    const slot = Symbol(property);
    defineAttribute(type, property, function () {
      return ((this as unknown as Record<symbol, Reflecting>)[slot] ??= reflecting(kind, this, name));
    });
  }
}
