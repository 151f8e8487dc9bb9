/** Parses selectors: https://drafts.csswg.org/selectors/#grammar */

import { asciiLowercase } from '../../idl/strings';
import { Scanner } from './scanner';

export type Simple =
  | { kind: 'type'; name: string; withoutNamespace: boolean }
  | { kind: 'id' | 'class' | 'pseudo'; name: string }
  | { kind: 'attribute'; name: string; anyNamespace: boolean; operator: string; value: string; flag: string }
  | { kind: 'is' | 'not' | 'has' | 'host' | 'host-context'; list: Complex[] }
  | { kind: 'nth'; step: number; offset: number; fromEnd: boolean; ofType: boolean; list?: Complex[] }
  | { kind: 'lang' | 'dir' | 'state'; values: string[] }
  | { kind: 'pseudo-element' };

export interface Compound {
  /** How it is related to the compound before it, or in `:has()` to the anchor. */
  combinator: string;
  simples: Simple[];
}

export type Complex = Compound[];

const MAX_NESTING = 256;
const LEGACY_ELEMENTS = /^(before|after|first-line|first-letter)$/;
const ELEMENTS =
  /^(-webkit-.*|backdrop|checkmark|cue|details-content|file-selector-button|grammar-error|marker|picker-icon|placeholder|selection|spelling-error|target-text|view-transition)$/;
const FUNCTIONAL_ELEMENTS = /^(cue|highlight|part|picker|slotted|view-transition-.*)$/;
const NTH = /^nth-(last-)?(child|of-type)$/;
const AN_PLUS_B = /(odd)|(even)|([+-]?\d*)n(?:[ \t\n]*([+-])[ \t\n]*(\d+))?|([+-]?\d+)/iy;

class Parser extends Scanner {
  private depth = 0;

  constructor(
    text: string,
    private readonly isPseudoClass: (name: string) => boolean,
  ) {
    super(text);
  }

  list(relative = false): Complex[] {
    const list = [this.complex(relative)];
    while (this.take(',')) list.push(this.complex(relative));
    return list;
  }
  private forgivingList(): Complex[] {
    const list = [];
    do {
      const { position, depth } = this;
      try {
        list.push(this.complex(false));
      } catch {
        Object.assign(this, { position, depth });
        this.skipArgument();
      }
    } while (this.take(','));
    return list;
  }
  private combinator(): string | undefined {
    const found = ['>', '+', '~'].find((sign) => this.take(sign));
    this.skipSpace();
    return found;
  }
  private complex(relative: boolean): Complex {
    this.skipSpace();
    const compounds = [{ combinator: (relative && this.combinator()) || ' ', simples: this.compound() }];
    for (;;) {
      const spaced = this.skipSpace();
      if (this.next === '' || this.next === ',' || this.next === ')') return compounds;
      const combinator = this.combinator() ?? (spaced ? ' ' : this.invalid());
      compounds.push({ combinator, simples: this.compound() });
    }
  }
  private name(): string {
    return this.identifier() ?? this.invalid();
  }
  /** No prefix is ever declared, so only `*|` and `|` are valid. */
  private namespacePrefix(): string | undefined {
    return this.match(/(\*?)\|(?!=)/y)?.[1];
  }
  private compound(): Simple[] {
    const simples: Simple[] = [];
    const prefix = this.namespacePrefix();
    const name = this.take('*') ? '*' : prefix === undefined ? this.identifier() : this.name();
    if (name !== undefined) simples.push({ kind: 'type', name, withoutNamespace: prefix === '' });
    for (;;) {
      if (this.take('#')) simples.push({ kind: 'id', name: this.name() });
      else if (this.take('.')) simples.push({ kind: 'class', name: this.name() });
      else if (this.take('[')) simples.push(this.attribute());
      else if (this.take('&')) simples.push({ kind: 'pseudo', name: 'scope' });
      else if (this.take('::')) simples.push(this.pseudoElement());
      else if (this.take(':')) simples.push(this.pseudoClass());
      else return simples.length > 0 ? simples : this.invalid();
    }
  }
  private attribute(): Simple {
    this.skipSpace();
    const anyNamespace = this.namespacePrefix() === '*';
    const name = this.name();
    this.skipSpace();
    const operator = this.match(/[~|^$*]?=/y)?.[0] ?? '';
    this.skipSpace();
    const value = operator && (this.string() ?? this.name());
    this.skipSpace();
    const flag = operator && (this.match(/[is]/iy)?.[0].toLowerCase() ?? '');
    this.close(']');
    return { kind: 'attribute', name, anyNamespace, operator, value, flag };
  }
  private pseudoElement(): Simple {
    const name = asciiLowercase(this.name());
    if (FUNCTIONAL_ELEMENTS.test(name) && this.take('(')) {
      this.skipSpace();
      if (name === 'slotted') this.compound();
      else if (this.next === ')') this.invalid();
      else this.skipArgument();
      this.close(')');
    } else if (!ELEMENTS.test(name) && !LEGACY_ELEMENTS.test(name)) {
      this.invalid();
    }
    return { kind: 'pseudo-element' };
  }
  private pseudoClass(): Simple {
    const name = asciiLowercase(this.name());
    if (LEGACY_ELEMENTS.test(name)) return { kind: 'pseudo-element' };
    if (!this.take('(')) {
      if (name === 'host') return { kind: 'host', list: [] };
      return this.isPseudoClass(name) ? { kind: 'pseudo', name } : this.invalid();
    }
    if (++this.depth > MAX_NESTING) this.invalid();
    this.skipSpace();
    const simple = this.functional(name);
    this.close(')');
    this.depth--;
    return simple;
  }
  private functional(name: string): Simple {
    if (name === 'is' || name === 'where' || name === '-webkit-any') return { kind: 'is', list: this.forgivingList() };
    if (name === 'not' || name === 'has') return { kind: name, list: this.list(name === 'has') };
    if (name === 'host' || name === 'host-context')
      return { kind: name, list: [[{ combinator: ' ', simples: this.compound() }]] };
    if (name !== 'lang' && name !== 'dir' && name !== 'state') return this.nth(name);
    const values = [];
    do {
      this.skipSpace();
      values.push(this.string() ?? this.name());
      this.skipSpace();
    } while (name === 'lang' && this.take(','));
    return { kind: name, values };
  }
  private nth(name: string): Simple {
    const [, last, among] = NTH.exec(name) ?? this.invalid();
    const [, odd, even, factor, sign, distance, alone] = this.match(AN_PLUS_B) ?? this.invalid();
    const step = odd || even ? 2 : factor === undefined ? 0 : Number(/\d/.test(factor) ? factor : `${factor}1`);
    const offset = odd ? 1 : Number(alone ?? (sign ? sign + distance : 0));
    const list = this.skipSpace() && among === 'child' && this.match(/of\b/iy) ? this.list() : undefined;
    return { kind: 'nth', step, offset, fromEnd: Boolean(last), ofType: among === 'of-type', list };
  }
}

export function parseSelectors(text: string, isPseudoClass: (name: string) => boolean): Complex[] {
  const parser = new Parser(text, isPseudoClass);
  const list = parser.list();
  return parser.next === '' ? list : parser.invalid();
}
