/** XPath 1.0, evaluated by the `xpath` package: https://dom.spec.whatwg.org/#xpath */

import { HTML } from '../dom/names';
import type { Node } from '../dom/node';
import { toNode } from '../dom/tree';
import { fail } from '../idl/convert';
import { defineInterface, enumerate, INTERNAL, requireInternal } from '../idl/interface';
import { loadPinned } from './pinned';

type Resolver = ((prefix: string) => string | null) | { lookupNamespaceURI(prefix: string): string | null } | null;

interface Value {
  numberValue(): number;
  stringValue(): string;
  booleanValue(): boolean;
  /** Only a set of nodes has it. They are in tree order. */
  toArray?(): Node[];
}

interface Parsed {
  evaluate(options: { node: Node; isHtml: boolean; namespaces(prefix: string): string | null }): Value;
}

interface Library extends Record<'XNumber' | 'XString' | 'XBoolean', new () => Value> {
  parse(expression: string): Parsed;
}

const TYPES = enumerate(
  0,
  `ANY_TYPE NUMBER_TYPE STRING_TYPE BOOLEAN_TYPE UNORDERED_NODE_ITERATOR_TYPE ORDERED_NODE_ITERATOR_TYPE
  UNORDERED_NODE_SNAPSHOT_TYPE ORDERED_NODE_SNAPSHOT_TYPE ANY_UNORDERED_NODE_TYPE FIRST_ORDERED_NODE_TYPE`,
);

let loaded: Library | undefined;
const library = (): Library => (loaded ??= loadPinned<Library>('apis', 'xpath'));

function typeOf(value: Value): number {
  const { XNumber, XString, XBoolean } = library();
  return (
    [XNumber, XString, XBoolean].findIndex((kind) => value instanceof kind) + 1 || TYPES.UNORDERED_NODE_ITERATOR_TYPE
  );
}

/** An iterator goes over the nodes as they were, and stays valid when the document changes. */
export class XPathResult {
  #type: number;
  #scalar?: number | string | boolean;
  #nodes: Node[] = [];
  #next = 0;

  constructor(key: unknown, value: Value, type: number) {
    requireInternal(key);
    this.#type = type || typeOf(value);
    if (this.#type === TYPES.NUMBER_TYPE) this.#scalar = value.numberValue();
    else if (this.#type === TYPES.STRING_TYPE) this.#scalar = value.stringValue();
    else if (this.#type === TYPES.BOOLEAN_TYPE) this.#scalar = value.booleanValue();
    else if (value.toArray) this.#nodes = value.toArray();
    else throw new TypeError('the result is not a set of nodes');
  }
  get resultType(): number {
    return this.#type;
  }
  get numberValue(): unknown {
    return this.#as('NUMBER', this.#scalar);
  }
  get stringValue(): unknown {
    return this.#as('STRING', this.#scalar);
  }
  get booleanValue(): unknown {
    return this.#as('BOOLEAN', this.#scalar);
  }
  get singleNodeValue(): Node | null {
    return this.#as('NODE', this.#nodes[0] ?? null);
  }
  get snapshotLength(): number {
    return this.#as('SNAPSHOT', this.#nodes.length);
  }
  get invalidIteratorState(): boolean {
    return false;
  }
  snapshotItem(index: number): Node | null {
    return this.#as('SNAPSHOT', this.#nodes[index >>> 0] ?? null);
  }
  iterateNext(): Node | null {
    return this.#as('ITERATOR', this.#nodes[this.#next++] ?? null);
  }

  #as<T>(kind: string, value: T): T {
    if (!Object.keys(TYPES)[this.#type]?.endsWith(`${kind}_TYPE`)) throw new TypeError('the result is of another type');
    return value;
  }
}
defineInterface(XPathResult, TYPES);

export class XPathExpression {
  #parsed: Parsed;
  #resolver: Resolver;

  constructor(key: unknown, expression: string, resolver: Resolver) {
    requireInternal(key);
    const { parse } = library();
    try {
      this.#parsed = parse(expression);
    } catch {
      fail('SyntaxError', `'${expression}' is not a valid XPath expression`);
    }
    this.#resolver = resolver;
  }
  evaluate(context: unknown, type = 0): XPathResult {
    const [node, resolver] = [toNode(context), this.#resolver];
    const namespaces = (prefix: string): string | null =>
      typeof resolver === 'function' ? resolver(prefix) : (resolver?.lookupNamespaceURI(prefix) ?? null);
    const isHtml = Reflect.get(node.ownerDocument ?? node, 'documentElement')?.namespaceURI === HTML;
    return new XPathResult(INTERNAL, this.#parsed.evaluate({ node, isHtml, namespaces }), type | 0);
  }
}
defineInterface(XPathExpression);

export function createExpression(expression: unknown, resolver: Resolver = null): XPathExpression {
  return new XPathExpression(INTERNAL, `${expression}`, resolver);
}

export function createNSResolver(node: unknown): Node {
  return toNode(node);
}

export function evaluate(expression: unknown, context: unknown, resolver: Resolver = null, type = 0): XPathResult {
  return createExpression(expression, resolver).evaluate(context, type);
}

export class XPathEvaluator {}
Object.assign(XPathEvaluator.prototype, { createExpression, createNSResolver, evaluate });
defineInterface(XPathEvaluator);
