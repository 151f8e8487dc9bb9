/**
 * jsdom computes few styles, so tests tell jest-dom's `toHaveStyle` to expect `width: 50%` where a browser computes
 * pixels. That matcher therefore also accepts the values as they were declared. `getComputedStyle` stays a browser's.
 */

type Matcher = (this: unknown, ...args: unknown[]) => { pass: boolean };

export interface Expect {
  extend(matchers: Record<string, Matcher>): void;
}

interface Style {
  getPropertyValue(name: string): string;
}

interface Rule {
  selectorText?: string;
  style?: Style;
}

interface Styled {
  style?: Style;
  matches(selector: string): boolean;
  ownerDocument: { styleSheets: Iterable<{ cssRules: Iterable<Rule> }> };
}

const scope = globalThis as unknown as { getComputedStyle(element: Styled): Style };

/** The declarations for an element, the last one first. As in jsdom, only their order decides. */
function declarationsFor(element: Styled): (Style | undefined)[] {
  const rules = [...element.ownerDocument.styleSheets].flatMap((sheet) => [...sheet.cssRules]);
  const applies = ({ selectorText }: Rule): boolean => {
    try {
      return selectorText !== undefined && element.matches(selectorText);
    } catch {
      return false;
    }
  };
  return [...rules.filter(applies), element].map(({ style }) => style).reverse();
}

function declaredStyle(element: Styled, computed: Style, isComputed: (name: string) => boolean): Style {
  const declarations = declarationsFor(element);
  const read = (name: string, from: (style: Style) => unknown): unknown =>
    (!isComputed(name) && declarations.map((style) => style && from(style)).find(Boolean)) || from(computed);
  const getPropertyValue = (name: string): unknown => read(name, (style) => style.getPropertyValue(name));
  return new Proxy(computed, {
    get: (_, name) =>
      name === 'getPropertyValue' ? getPropertyValue : read(String(name), (style) => Reflect.get(style, name)),
  });
}

/** Which properties stay computed: jsdom computes colours, and happy-dom does not. */
const READINGS = [(name: string): boolean => /color$/i.test(name), (): boolean => false];

function lenient(matcher: Matcher): Matcher {
  return function (...args) {
    const [strictly, own] = [matcher.apply(this, args), scope.getComputedStyle];
    try {
      for (const isComputed of strictly.pass ? [] : READINGS) {
        scope.getComputedStyle = (element) => declaredStyle(element, own(element), isComputed);
        const result = matcher.apply(this, args);
        if (result.pass) return result;
      }
      return strictly;
    } finally {
      scope.getComputedStyle = own;
    }
  };
}

export function acceptDeclaredStyles(expect: Expect): void {
  const { extend } = expect;
  expect.extend = (matchers) =>
    extend(matchers.toHaveStyle ? { ...matchers, toHaveStyle: lenient(matchers.toHaveStyle) } : matchers);
}
