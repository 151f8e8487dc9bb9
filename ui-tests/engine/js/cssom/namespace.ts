/** https://drafts.csswg.org/cssom/#namespacedef-css */

import { requireArguments } from '../idl/convert';
import { native } from '../native';
import { isCarried, isOneValue, propertyName } from './block';

/** https://drafts.csswg.org/cssom/#serialize-an-identifier */
export function printIdentifier(text: string): string {
  if (text === '-') return '\\-';
  const asCode = (character: string): string => `\\${character.charCodeAt(0).toString(16)} `;
  const escape = (character: string): string =>
    character === '\0' ? '\ufffd' : character < ' ' || character === '\x7f' ? asCode(character) : `\\${character}`;
  return text.replace(/[^\w\-\x80-\uffff]/g, escape).replace(/(?<=^-?)\d/, asCode);
}

export const CSS = {
  supports(condition: string, ...rest: string[]): boolean {
    requireArguments(arguments.length, 1);
    const text = `${condition}`.toWellFormed();
    if (rest.length === 0) return native.supports(text);
    const [name, value] = [propertyName(text), `${rest[0]}`.toWellFormed()];
    if (isCarried(name)) return isOneValue(value);
    return (
      (value.trim() !== '' || name.startsWith('--')) && native.declarationSet('', name, value, false) !== undefined
    );
  },
  escape(text: string): string {
    requireArguments(arguments.length, 1);
    return printIdentifier(`${text}`);
  },
};
Object.defineProperty(CSS, Symbol.toStringTag, { value: 'CSS', configurable: true });
