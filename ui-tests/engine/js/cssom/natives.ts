/** What CSS's tokenizer and Stylo do for the CSSOM, on the Rust side. */

import { native } from '../native';

/** A rule or a declaration, as it was written. */
export interface Piece {
  /** What comes before the block or the semicolon. */
  head: string;
  body: string | null;
}

declare module '../native' {
  interface Natives {
    /** JSON of `Piece[]`. */
    splitRules(text: string, hasDeclarations: boolean): string;
    /** JSON of the whole text in parts. Those at odd indexes are selector lists. */
    cutSelectors(text: string): string;
    /** The valid rules of a sheet, each in its canonical form. */
    printRules(text: string): string[];
    declarationText(block: string): string;
    /** JSON of the longhands and custom properties of a block, each with whether it is important. */
    declarationNames(block: string): string;
    computedNames(): string[];
    /** Undefined if the element has no such box. */
    computedPseudoStyle(node: number, pseudo: string, property: string): string | undefined;
    /** The 16 numbers of the matrix, and then 1 if it is flat. Undefined for an invalid list. */
    parseTransform(text: string): number[] | undefined;
  }
}

export function split(text: string, hasDeclarations: boolean): Piece[] {
  return JSON.parse(native.splitRules(text.toWellFormed(), hasDeclarations)) as Piece[];
}

/** The canonical form of the last of some rules, or undefined if Stylo takes none. */
export function printRule(text: string): string | undefined {
  return native.printRules(text.toWellFormed()).at(-1);
}
