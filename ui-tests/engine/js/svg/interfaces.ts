/** Which interface each SVG element has: https://svgwg.org/svg2-draft/eltindex.html */

import type { Element } from '../dom/element';
import { type Interface, words } from '../idl/interface';
import { defineLazy, lazyGlobals, loadModule } from '../idl/lazy';
import type * as elements from './element';

/** By the interface that they inherit from, the middle of each name. The tag is that with a small first letter. */
const KINDS = {
  SVGGeometryElement: 'Circle Ellipse Line Path Polygon Polyline Rect',
  SVGTextContentElement: 'Text TextPath TSpan',
  SVGGraphicsElement: 'A Defs ForeignObject G Image SVG Switch Use',
  SVGElement: `Animate AnimateMotion AnimateTransform ClipPath Desc Filter LinearGradient Marker Mask Metadata Pattern
    RadialGradient Script Set Stop Style Symbol Title View FEBlend FEColorMatrix FEComposite FEDropShadow FEFlood
    FEGaussianBlur FEImage FEMerge FEMergeNode FEMorphology FEOffset FETurbulence`,
};

const module = (): typeof elements => loadModule('svg/element.ts');
const byTag = new Map<string, () => Interface<Element>>();

function tagOf(middle: string): string {
  return middle.replace(/^(SVG|TS|FE|.)/, (start) => start.toLowerCase());
}

export function svgInterface(localName: string): Interface<Element> {
  return byTag.get(localName)?.() ?? module().SVGElement;
}

export function exposeSvgInterfaces(): void {
  for (const [base, middles] of Object.entries(KINDS)) {
    for (const middle of words(middles)) {
      const load = (): Interface<Element> => module().interfaceNamed(middle, base as keyof typeof KINDS);
      byTag.set(tagOf(middle), load);
      defineLazy(globalThis, `SVG${middle}Element`, load);
    }
  }
  lazyGlobals({
    'svg/element.ts': `${Object.keys(KINDS).join(' ')} MathMLElement`,
    'svg/values.ts': 'SVGAngle SVGAnimatedString SVGAnimatedLength SVGLength',
  });
}
