/** What SVG elements tell of their shapes and transforms: https://svgwg.org/svg2-draft/coords.html#DOMInterfaces */

import { attribute } from '../dom/attributes';
import { Element } from '../dom/element';
import { elementAncestry } from '../dom/tree';
import { fail, toDouble } from '../idl/convert';
import { loadModule } from '../idl/lazy';
import { NONE, native } from '../native';
import { numbersIn } from '../svg/values';
import { boundingRect, handleOf } from './geometry';
import type * as matrices from './matrix';
import { DOMRect } from './rects';

declare module '../native' {
  interface Natives {
    /** x, y, width and height, in the element's own coordinates. */
    svgBox(node: Handle): number[];
    /** a to f of the transform to the viewport. */
    svgMatrix(node: Handle): number[];
    /** Of a text or of an outline. */
    svgLength(node: Handle): number;
    svgPoint(node: Handle, length: number): number[];
  }
}

const geometry = (): typeof matrices => loadModule('view/matrix.ts');

function lengthOf(element: Element): number {
  return handleOf(element) === NONE ? 0 : native.svgLength(handleOf(element));
}

function screenMatrix(element: Element): matrices.DOMMatrix {
  const values = handleOf(element) === NONE ? '' : native.svgMatrix(handleOf(element));
  return new (geometry().DOMMatrix)(values);
}

/** The matrix of each function in a `transform` attribute, or in CSS's syntax the same. */
function transformsOf(element: Element): matrices.DOMMatrix[] {
  return Array.from((attribute(element, 'transform') ?? '').matchAll(/(\w+)\s*\(([^)]*)\)/g), ([, name, text]) => {
    const numbers = numbersIn(text);
    const [first = 0, x = 0, y = 0] = numbers;
    const texts: Record<string, string> = {
      translate: `translate(${first}px, ${x}px)`,
      rotate: `translate(${x}px, ${y}px) rotate(${first}deg) translate(${-x}px, ${-y}px)`,
      skewX: `skewX(${first}deg)`,
      skewY: `skewY(${first}deg)`,
    };
    return new (geometry().DOMMatrix)(texts[name] ?? `${name}(${numbers})`);
  });
}

export abstract class SVGGraphicsElement extends Element {
  getBBox(): DOMRect {
    return new DOMRect(...(handleOf(this) === NONE ? [] : native.svgBox(handleOf(this))));
  }
  getScreenCTM(): matrices.DOMMatrix {
    return screenMatrix(this);
  }
  getCTM(): matrices.DOMMatrix {
    const { x, y } = boundingRect(elementAncestry(this).findLast((each) => each.localName === 'svg') ?? this);
    return screenMatrix(this).preMultiplySelf({ e: -x, f: -y });
  }
  /** The list is a copy, so changing it does nothing. */
  get transform(): object {
    const all = transformsOf(this);
    const list = Object.freeze({
      length: all.length,
      numberOfItems: all.length,
      getItem: (index: number): object => ({
        matrix: all[index] ?? fail('IndexSizeError', `there is no transform ${index}`),
      }),
      consolidate: (): object | null =>
        all.length > 0
          ? { matrix: all.reduceRight((after, each) => after.preMultiplySelf(each), new (geometry().DOMMatrix)()) }
          : null,
    });
    return { baseVal: list, animVal: list };
  }
}

export abstract class SVGGeometryElement extends Element {
  getTotalLength(): number {
    return lengthOf(this);
  }
  getPointAtLength(length: number): matrices.DOMPoint {
    if (handleOf(this) === NONE) fail('InvalidStateError', 'the element is not on the page');
    return new (geometry().DOMPoint)(...native.svgPoint(handleOf(this), toDouble(length)));
  }
}

export abstract class SVGTextContentElement extends Element {
  getComputedTextLength(): number {
    return lengthOf(this);
  }
  getNumberOfChars(): number {
    return this.textContent.length;
  }
}

export abstract class SVGSVGElement extends Element {
  get viewBox(): object {
    const box = new DOMRect(...numbersIn(attribute(this, 'viewBox') ?? ''));
    return { baseVal: box, animVal: box };
  }
  createSVGPoint(): matrices.DOMPoint {
    return new (geometry().DOMPoint)();
  }
  createSVGMatrix(): matrices.DOMMatrix {
    return new (geometry().DOMMatrix)();
  }
  createSVGRect(): DOMRect {
    return new DOMRect();
  }
}
