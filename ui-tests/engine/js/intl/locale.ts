/** The one locale that the host has data for. */

export const LOCALE = 'en-US';
export type Locales = string | readonly string[] | undefined;
export type Part = { type: string; value: string };

export function unsupported(what: string): never {
  throw new RangeError(`${what} is not supported by this host's Intl, which formats for ${LOCALE} in UTC`);
}

/** Refuses other locales: English output in their place would let a wrong test pass. */
export function requireLocale(locales: Locales): void {
  const wanted = [locales ?? []].flat().map(String);
  if (wanted.length > 0 && !wanted.some((locale) => /^(en(-US)?|default)$/i.test(locale)))
    unsupported(`the locale ${wanted[0]}`);
}

export function joinParts(parts: Part[]): string {
  return parts.map(({ value }) => value).join('');
}
