/** Turns `@import` rules into sheets of their own, so that imported rules are prepared like all others. */

import { native } from '../native';
import { URL } from '../web/url';

export interface SheetText {
  text: string;
  url: string;
}

/** Comments come first, so that a rule inside one is passed over. Only statements may precede an import. */
const LEADING =
  /\s+|\/\*[^]*?\*\/|@import\s*(?:url\(\s*)?(?:"([^"]*)"|'([^']*)'|([^\s)]+))\s*\)?([^;]*);|@(?:charset|layer)[^;{]*;/gy;
const CONDITIONS = /^\s*(layer(?:\(([^)]*)\))?)?\s*(?:supports(\((?:[^()]|\([^()]*\))*\)))?(.*)$/s;

function wrapped(text: string, conditions: string): string {
  const [, layer, name = '', supports, media] = CONDITIONS.exec(conditions)!;
  const rules = [layer && `@layer ${name}`, supports && `@supports ${supports}`, media.trim() && `@media ${media}`];
  return rules.reduce((inner, rule) => (rule ? `${rule} {${inner}\n}` : inner), text);
}

/** A sheet and those that it imports, in the order of the cascade. An import of no file is left to the engine, which warns. */
export function withImports(text: string, url: string, importers: string[] = []): SheetText[] {
  const sheets: SheetText[] = [];
  let done = 0;
  for (const { 0: rule, 1: double, 2: single, 3: bare, 4: conditions, index } of text.includes('@import')
    ? text.matchAll(LEADING)
    : []) {
    const href = conditions === undefined ? undefined : URL.parse(double ?? single ?? bare, url)?.href;
    const imported = href && (importers.includes(href) ? '' : native.readText(href));
    if (!href || imported === undefined) continue;
    sheets.push({ text: text.slice(done, index), url });
    for (const inner of withImports(imported, href, [...importers, href]))
      sheets.push({ ...inner, text: wrapped(inner.text, conditions) });
    done = index + rule.length;
  }
  return [...sheets, { text: text.slice(done), url }];
}
