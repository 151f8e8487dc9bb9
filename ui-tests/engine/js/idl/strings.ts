/** String algorithms that the standards share: https://infra.spec.whatwg.org/#strings */

const WHITESPACE = ' \t\n\f\r';

export function asciiLowercase(text: string): string {
  return text.toLowerCase() === text ? text : text.replace(/[A-Z]+/g, (letters) => letters.toLowerCase());
}

export function asciiUppercase(text: string): string {
  return text.replace(/[a-z]+/g, (letters) => letters.toUpperCase());
}

export function splitOnWhitespace(text: string): string[] {
  return text.match(/[^ \t\n\f\r]+/g) ?? [];
}

export function stripWhitespace(text: string): string {
  let end = text.length;
  while (end > 0 && WHITESPACE.includes(text[end - 1])) end--;
  return text.slice(0, end).replace(/^[ \t\n\f\r]+/, '');
}

export function stripAndCollapse(text: string): string {
  return splitOnWhitespace(text).join(' ');
}

/** Whether a list that is separated by white space has a token. */
export function hasToken(list: string, token: string): boolean {
  if (!list.includes(token)) return false;
  if (token === '' || /[ \t\n\f\r]/.test(token)) return false;
  for (let at = list.indexOf(token); at >= 0; at = list.indexOf(token, at + 1)) {
    if (WHITESPACE.includes(list[at - 1] ?? ' ') && WHITESPACE.includes(list[at + token.length] ?? ' ')) return true;
  }
  return false;
}

export function kebabCase(name: string): string {
  return name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
}

export function camelCase(name: string): string {
  return name.replace(/-[a-z]/g, (pair) => pair[1].toUpperCase());
}

/** https://html.spec.whatwg.org/#rules-for-parsing-integers */
export function parseInteger(text: string | null): number | undefined {
  const digits = text === null ? undefined : /^[ \t\n\f\r]*([-+]?\d+)/.exec(text)?.[1];
  return digits === undefined ? undefined : Number(digits) || 0;
}

/** https://html.spec.whatwg.org/#rules-for-parsing-floating-point-number-values */
export function parseDecimal(text: string | null): number | undefined {
  const digits = text === null ? undefined : /^[ \t\n\f\r]*([-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?)/.exec(text)?.[1];
  return Number.isFinite(Number(digits)) ? Number(digits) || 0 : undefined;
}
