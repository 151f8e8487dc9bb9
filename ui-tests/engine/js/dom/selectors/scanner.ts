/** Reads the tokens that selectors are made of: https://drafts.csswg.org/css-syntax/#tokenization */

import { fail } from '../../idl/convert';

const ESCAPE = String.raw`\\(?:[0-9a-fA-F]{1,6}[ \t\n]?|[^\n]|$)`;
const IDENTIFIER = new RegExp(
  String.raw`(?:--|-?(?:[A-Za-z_\x80-\uffff]|${ESCAPE}))(?:[\w\-\x80-\uffff]|${ESCAPE})*`,
  'y',
);
const STRING = /"((?:[^"\\\n]|\\[^]|\\$)*)(?:"|$)|'((?:[^'\\\n]|\\[^]|\\$)*)(?:'|$)/y;
const SPACE = /(?:[ \t\n]|\/\*[^]*?(?:\*\/|$))+/y;

function unescape(text: string, atEnd: string): string {
  if (!text.includes('\\')) return text;
  return text.replace(/\\(?:([0-9a-fA-F]{1,6})[ \t\n]?|([^])|$)/g, (_, hex?: string, literal?: string) => {
    if (hex === undefined) return literal === '\n' ? '' : (literal ?? atEnd);
    const code = parseInt(hex, 16);
    return code === 0 || code > 0x10ffff || (code >= 0xd800 && code <= 0xdfff) ? '\ufffd' : String.fromCodePoint(code);
  });
}

export class Scanner {
  readonly text: string;
  position = 0;

  constructor(text: string) {
    this.text = text.replace(/\r\n?|\f/g, '\n').replaceAll('\0', '\ufffd');
  }

  /** The next character, or the empty string at the end. */
  get next(): string {
    return this.text[this.position] ?? '';
  }
  invalid(): never {
    return fail('SyntaxError', `"${this.text}" is not a valid selector`);
  }
  match(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.position;
    const found = pattern.exec(this.text);
    if (found) this.position = pattern.lastIndex;
    return found;
  }
  take(word: string): boolean {
    const found = this.text.startsWith(word, this.position);
    if (found) this.position += word.length;
    return found;
  }
  /** Returns whether there was white space, and not only comments. */
  skipSpace(): boolean {
    const skipped = this.match(SPACE)?.[0];
    return skipped !== undefined && skipped.replace(/\/\*[^]*?(?:\*\/|$)/g, '') !== '';
  }
  /** The end of the text closes any open bracket. */
  close(bracket: string): void {
    this.skipSpace();
    if (this.next !== '' && !this.take(bracket)) this.invalid();
  }
  identifier(): string | undefined {
    const found = this.match(IDENTIFIER);
    return found ? unescape(found[0], '\ufffd') : undefined;
  }
  string(): string | undefined {
    const found = this.match(STRING);
    return found ? unescape(found[1] ?? found[2], '') : undefined;
  }
  /** Moves to the next comma or closing parenthesis that is not inside something else. */
  skipArgument(): void {
    for (let depth = 0; this.next !== '' && (depth > 0 || (this.next !== ',' && this.next !== ')'));) {
      if (this.string() !== undefined || this.identifier() !== undefined) continue;
      if ('(['.includes(this.next)) depth++;
      else if (')]'.includes(this.next)) depth = Math.max(depth - 1, 0);
      this.position++;
    }
  }
}
