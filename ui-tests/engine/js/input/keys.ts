/** The keys of a US keyboard: their `key`, `code` and legacy `keyCode`. */

export interface Key {
  key: string;
  code: string;
  keyCode: number;
}

const NAMED: Record<string, number> = {
  Backspace: 8,
  Tab: 9,
  Enter: 13,
  Shift: 16,
  Control: 17,
  Alt: 18,
  Escape: 27,
  PageUp: 33,
  PageDown: 34,
  End: 35,
  Home: 36,
  ArrowLeft: 37,
  ArrowUp: 38,
  ArrowRight: 39,
  ArrowDown: 40,
  Delete: 46,
  Meta: 91,
  ...Object.fromEntries(Array.from({ length: 12 }, (_, index) => [`F${index + 1}`, 112 + index])),
};

/** Each key's characters without and with Shift. */
const SYMBOLS: [string, string, number][] = [
  [' ', 'Space', 32],
  [';:', 'Semicolon', 186],
  ['=+', 'Equal', 187],
  [',<', 'Comma', 188],
  ['-_', 'Minus', 189],
  ['.>', 'Period', 190],
  ['/?', 'Slash', 191],
  ['`~', 'Backquote', 192],
  ['[{', 'BracketLeft', 219],
  ['\\|', 'Backslash', 220],
  [']}', 'BracketRight', 221],
  ['\'"', 'Quote', 222],
  ...Array.from(')!@#$%^&*(', (shifted, digit): [string, string, number] => [
    digit + shifted,
    `Digit${digit}`,
    48 + digit,
  ]),
];

export function isCharacter(key: string): boolean {
  return [...key].length === 1;
}

/** The key with this name, or that types this one character. */
export function keyNamed(name: string): Key | undefined {
  const key = name === 'Space' ? ' ' : name;
  if (Object.hasOwn(NAMED, key)) {
    return { key, code: /^(Shift|Control|Alt|Meta)$/.test(key) ? `${key}Left` : key, keyCode: NAMED[key] };
  }
  if (!isCharacter(key)) return undefined;
  if (/^[a-z]$/i.test(key)) return { key, code: `Key${key.toUpperCase()}`, keyCode: key.toUpperCase().charCodeAt(0) };
  const [, code = '', keyCode = 0] = SYMBOLS.find(([characters]) => characters.includes(key)) ?? [];
  return { key, code, keyCode };
}
