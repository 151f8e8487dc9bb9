/** Hands the page's style sheets to the engine, as one list in the order of the cascade. */

import type * as models from '../cssom/model';
import { activeSheets, type Scope, type Sheet, styledScopes } from '../cssom/owners';
import { current } from '../dom/current';
import { DOCUMENT, SCOPE } from '../dom/slots';
import { loadModule } from '../idl/lazy';
import { native } from '../native';
import { invalidate, scopeNumber } from './mirror';
import { emulatePseudoClasses } from './pseudo-classes';

interface SheetText {
  text: string;
  url: string;
}

/** Sheets of the host's own, which come after the document's. Call `sheetsChanged` after a change. */
export const addedSheets = new Set<Sheet>();
let changed = true;

export function sheetsChanged(): void {
  changed = true;
  invalidate();
}

function inside(rule: string, parts: SheetText[]): SheetText[] {
  return parts.map(({ text, url }) => ({ text: `${rule} {${text}\n}`, url }));
}

/** An import of no file is left to the engine, which warns. */
function textsOfRules(sheet: Sheet): SheetText[] {
  const { readImport, rulesOf, sourceOf } = loadModule<typeof models>('cssom/model.ts');
  const parts: SheetText[] = [];
  let texts: string[] = [];
  const endPart = (): unknown => parts.push({ text: texts.join('\n'), url: sheet.baseUrl });
  for (const rule of rulesOf(sheet)) {
    if (!rule.imported) {
      texts.push((rule.prepared ??= emulatePseudoClasses(sourceOf(rule))));
      continue;
    }
    endPart();
    texts = [];
    const { layerName, supportsText } = readImport(rule);
    let imported = rule.imported.disabled ? [] : textsOf(rule.imported);
    if (layerName !== null) imported = inside(`@layer ${layerName}`, imported);
    parts.push(...(supportsText === null ? imported : inside(`@supports (${supportsText})`, imported)));
  }
  endPart();
  return parts.filter(({ text }) => text !== '');
}

/** A sheet after those that it imports. */
function textsOf(sheet: Sheet): SheetText[] {
  if (!sheet.isEdited && sheet.prepared === undefined && !/@import/i.test(sheet.text)) {
    sheet.prepared = emulatePseudoClasses(sheet.text.toWellFormed());
  }
  const parts = sheet.prepared === undefined ? textsOfRules(sheet) : [{ text: sheet.prepared, url: sheet.baseUrl }];
  return sheet.media.trim() === '' ? parts : inside(`@media ${sheet.media.toWellFormed()}`, parts);
}

/** The shadow roots with sheets that were on the page at the last pass. */
let handedOver: Scope[] = [];

export function syncSheets(): void {
  const shadows: Scope[] = [];
  styledScopes.forEach((scope) => scope[SCOPE] !== null && scope[DOCUMENT] === current.document && shadows.push(scope));
  if (!changed && shadows.length === handedOver.length && shadows.every((scope, at) => scope === handedOver[at]))
    return;
  changed = false;
  handedOver = shadows;
  const [texts, urls, scopes]: [string[], string[], number[]] = [[], [], []];
  for (const scope of [current.document, ...shadows]) {
    for (const { text, url } of [...activeSheets(scope), ...(scope === current.document ? addedSheets : [])].flatMap(
      textsOf,
    )) {
      texts.push(text);
      urls.push(url);
      scopes.push(scopeNumber(scope));
    }
  }
  native.setSheets(texts, urls, scopes);
}
