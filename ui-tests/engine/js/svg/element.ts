/** The elements of SVG and MathML: https://svgwg.org/svg2-draft/types.html#DOMInterfacesForSVGElements */

import { InlineStyle } from '../cssom/members';
import { Element } from '../dom/element';
import { ACTIVATE, type Activation, defineHandlers } from '../dom/event-target';
import { SVG, XLINK } from '../dom/names';
import { language } from '../dom/steps';
import { elementAncestry, findElement } from '../dom/tree';
import { HTMLOrSVGElement } from '../html/element';
import type * as anchors from '../html/elements/anchor';
import type * as sheets from '../html/elements/sheets';
import { GLOBAL_EVENTS } from '../html/handlers';
import { parseHref } from '../html/urls';
import { allocate, defineInterface, include, type Interface } from '../idl/interface';
import { loadModule } from '../idl/lazy';
import { reflectAnimated, SVGAngle, SVGAnimatedLength, SVGAnimatedString } from './values';

const BOX = 'x y width height';
const LENGTHS: Record<string, string | undefined> = {
  Circle: 'cx cy r',
  Ellipse: 'cx cy rx ry',
  ForeignObject: BOX,
  Image: BOX,
  Line: 'x1 y1 x2 y2',
  Filter: BOX,
  LinearGradient: 'x1 y1 x2 y2',
  Marker: 'refX refY markerWidth markerHeight',
  Mask: BOX,
  Pattern: BOX,
  RadialGradient: 'cx cy r fx fy fr',
  Rect: `${BOX} rx ry`,
  SVG: BOX,
  Use: BOX,
};
const LINKING = ['A', 'Image', 'LinearGradient', 'Pattern', 'RadialGradient', 'Script', 'TextPath', 'Use'];

export class SVGElement extends Element {
  get ownerSVGElement(): Element | null {
    return (
      elementAncestry(this.parentElement).find((each) => each.localName === 'svg' && each.namespaceURI === SVG) ?? null
    );
  }
  get viewportElement(): Element | null {
    return this.ownerSVGElement;
  }
}
reflectAnimated(SVGElement, SVGAnimatedString, 'className=class');

export class SVGGraphicsElement extends SVGElement {}
export class SVGGeometryElement extends SVGGraphicsElement {}
export class SVGTextContentElement extends SVGGraphicsElement {}
export class MathMLElement extends Element {}

const BASES = { SVGElement, SVGGraphicsElement, SVGGeometryElement, SVGTextContentElement };

for (const type of [...Object.values(BASES), MathMLElement]) {
  defineInterface(type);
  language.extend(type);
}
for (const type of [SVGElement, MathMLElement]) {
  include(HTMLOrSVGElement, type);
  include(InlineStyle, type);
  defineHandlers(type.prototype, GLOBAL_EVENTS);
}

abstract class OutermostMembers extends Element {
  createSVGAngle(): SVGAngle {
    return allocate(SVGAngle);
  }
  getElementById(id: string): Element | null {
    return findElement(this, (element) => element.id === `${id}`);
  }
}

abstract class LinkMembers extends Element {
  override [ACTIVATE](): Activation | undefined {
    const href = this.getAttribute('href') ?? this.getAttributeNS(XLINK, 'href');
    if (href === null) return undefined;
    const { followLink } = loadModule<typeof anchors>('html/elements/anchor.ts');
    return (proceed) => proceed && followLink(this, parseHref(href, this.baseURI));
  }
}

const made = new Map<string, Interface<Element>>();

/** `SVGRectElement` for `Rect`. */
export function interfaceNamed(middle: string, base: keyof typeof BASES): Interface<Element> {
  if (made.has(middle)) return made.get(middle)!;
  const type = Object.defineProperty(class extends (BASES[base] as typeof SVGElement) {}, 'name', {
    value: `SVG${middle}Element`,
  });
  made.set(middle, type);
  defineInterface(type);
  if (LENGTHS[middle]) reflectAnimated(type, SVGAnimatedLength, LENGTHS[middle]);
  if (LINKING.includes(middle)) reflectAnimated(type, SVGAnimatedString, 'href');
  if (middle === 'A') include(LinkMembers, type);
  if (middle === 'SVG') include(OutermostMembers, type);
  if (middle === 'Style') include(loadModule<typeof sheets>('html/elements/sheets.ts').InlineSheet, type);
  language.extend(type);
  return type;
}
