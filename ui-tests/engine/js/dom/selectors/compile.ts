/** Turns parsed selectors into functions that match from right to left. */

import type { Element } from '../element';
import type { Node } from '../node';
import { HOST, NEXT, PARENT, PREVIOUS, TYPE } from '../slots';
import { language } from '../steps';
import { childElements, ELEMENT_NODE, elementFrom, findElement, isElement, isShadowRoot, parentOrHost } from '../tree';
import type { Complex, Simple } from './parser';
import { attributeTest, languageTest, nameTest, nthTest, STRUCTURAL, type Test, typeTest } from './simple';

/** What is being matched against: `:scope`, and a number that no other query has. */
export const context = { scope: null as Node | null, query: 0 };

const never: Test = () => false;

export function isPseudoClass(name: string): boolean {
  return name === 'scope' || STRUCTURAL.has(name) || language.pseudoClass(name) !== undefined;
}

function simpleTest(simple: Simple): Test {
  switch (simple.kind) {
    case 'type':
      return typeTest(simple);
    case 'id':
    case 'class':
      return nameTest(simple.kind, simple.name);
    case 'attribute':
      return attributeTest(simple);
    case 'pseudo':
      if (simple.name === 'scope') return (element) => element === context.scope;
      return STRUCTURAL.get(simple.name) ?? language.pseudoClass(simple.name)!;
    case 'is':
      return compileList(simple.list);
    case 'not': {
      const test = compileList(simple.list);
      return (element) => !test(element);
    }
    case 'has':
      return anyOf(simple.list.map((complex) => relativeTest(complex, 0)));
    case 'nth':
      return nthTest(simple, simple.list && compileList(simple.list));
    case 'lang':
      return languageTest(simple.values);
    case 'dir':
    case 'state':
      return language.pseudoClass(`${simple.kind}(${simple.values[0]})`) ?? never;
    default:
      return never;
  }
}

function anyOf(tests: Test[]): Test {
  if (tests.length === 1) return tests[0];
  return (element) => {
    for (let index = 0; index < tests.length; index++) if (tests[index](element)) return true;
    return false;
  };
}

function compoundTest(simples: Simple[]): Test {
  const tests = simples.map(simpleTest);
  if (tests.length === 1) return tests[0];
  return (element) => {
    for (let index = 0; index < tests.length; index++) if (!tests[index](element)) return false;
    return true;
  };
}

/** What a root that is no element stands for: its host for `:host`, and itself for `:scope`. */
function rootTest([{ simples }, ...rest]: Complex): (root: Node) => boolean {
  const [simple] = simples;
  if (rest.length > 0 || simples.length > 1) return () => false;
  if (simple.kind === 'pseudo' && simple.name === 'scope') return (root) => root === context.scope;
  if (simple.kind !== 'host' && simple.kind !== 'host-context') return () => false;
  const test = simple.list.length > 0 ? compileList(simple.list) : () => true;
  return (root) => {
    for (let node: Node | null = isShadowRoot(root) ? root[HOST] : null; node; node = parentOrHost(node)) {
      if (isElement(node) && test(node)) return true;
      if (simple.kind === 'host') break;
    }
    return false;
  };
}

/**
 * Whether any node along a line of ancestors or siblings passes. Within one query the answer for each node is kept,
 * or `a ~ b` over a long list would be quadratic, and a row of descendant combinators exponential.
 */
function alongLine(step: (node: Node) => Node | null, test: (node: Node) => boolean): Test {
  let answers = new WeakMap<Node, boolean>();
  let query = -1;
  return (element) => {
    if (query !== context.query) answers = new WeakMap();
    query = context.query;
    const passed: Node[] = [];
    let answer: boolean | undefined;
    for (let node = step(element); node !== null && answer === undefined; node = step(node)) {
      answer = answers.get(node) ?? (test(node) || undefined);
      passed.push(node);
    }
    for (let index = 0; index < passed.length; index++) answers.set(passed[index], answer === true);
    return answer === true;
  };
}

const parentOf = (node: Node): Node | null => node[PARENT];
const previousOf = (node: Node): Element | null => elementFrom(node[PREVIOUS], PREVIOUS);
const nextOf = (node: Node): Element | null => elementFrom(node[NEXT], NEXT);

function complexTest(complex: Complex): Test {
  const { combinator, simples } = complex.at(-1)!;
  const own = compoundTest(simples);
  if (complex.length === 1) return own;
  const [outer, outerRoot] = [complexTest(complex.slice(0, -1)), rootTest(complex.slice(0, -1))];
  const test = (node: Node | null): boolean =>
    node !== null && (node[TYPE] === ELEMENT_NODE ? outer(node as Element) : outerRoot(node));
  const step = combinator === '>' || combinator === ' ' ? parentOf : previousOf;
  const related: Test =
    combinator === '>' || combinator === '+' ? (element) => test(step(element)) : alongLine(step, test);
  return (element) => own(element) && related(element);
}

/** The argument of `:has()`, from `index` on, which is matched from left to right. */
function relativeTest(complex: Complex, index: number): Test {
  if (index === complex.length) return () => true;
  const { combinator, simples } = complex[index];
  const [own, rest] = [compoundTest(simples), relativeTest(complex, index + 1)];
  const test = (node: Node | null): boolean => node !== null && own(node as Element) && rest(node as Element);
  if (combinator === ' ') return (anchor) => findElement(anchor, test) !== null;
  if (combinator === '>') return (anchor) => childElements(anchor).some(test);
  return combinator === '+' ? (anchor) => test(nextOf(anchor)) : alongLine(nextOf, test);
}

export function compileList(list: Complex[]): Test {
  return anyOf(list.map(complexTest));
}
