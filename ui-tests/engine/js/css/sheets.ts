/** Style sheets. The engine orders its own by node number, so they are handed over as one list in document order. */

import { current } from '../dom/current';
import type { Element } from '../dom/element';
import { inTreeOrder } from '../dom/node';
import { beforeLayout, layoutState } from '../layout/flush';
import { native } from '../native';
import { type SheetText, withImports } from './imports';
import { emulatePseudoClasses, syncPseudoClasses } from './pseudo-classes';

export const sheetOwners = new Set<Element & { sheet: CSSStyleSheet | null }>();
let changed = false;

export function sheetsChanged(): void {
  changed = layoutState.dirty = true;
}

/** Cuts a sheet into its top-level rules. */
function splitRules(text: string): string[] {
  const rules = [];
  let [depth, start] = [0, 0];
  for (const { 0: token, index } of text.matchAll(/\/\*[^]*?\*\/|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|\\.|[{}();]/g)) {
    if (token === '{' || token === '(') depth++;
    else if (token === '}' || token === ')') depth--;
    if (depth !== 0 || (token !== '}' && token !== ';')) continue;
    rules.push(text.slice(start, index + 1).trim());
    start = index + 1;
  }
  return rules;
}

export class CSSStyleSheet {
  ownerNode: Element | null = null;
  _baseUrl = current.href;
  _text = '';
  /** The rules, once something has asked for them. From then on they stand in for the text. */
  _rules?: { cssText: string }[];
  _disabled = false;
  _prepared?: SheetText[];

  static _owned(ownerNode: Element, text: string, baseUrl: string): CSSStyleSheet {
    return Object.assign(new CSSStyleSheet(), { ownerNode, _text: text, _baseUrl: baseUrl });
  }

  get cssRules(): { cssText: string }[] {
    return (this._rules ??= splitRules(this._text).map((cssText) => ({ cssText })));
  }
  get disabled(): boolean {
    return this._disabled;
  }
  set disabled(value: boolean) {
    this._disabled = Boolean(value);
    sheetsChanged();
  }
  insertRule(cssText: string, index = 0): number {
    if (index > this.cssRules.length) throw new DOMException(`there is no rule ${index}`, 'IndexSizeError');
    this.cssRules.splice(index, 0, { cssText });
    this._edited();
    return index;
  }
  deleteRule(index: number): void {
    this.cssRules.splice(index, 1);
    this._edited();
  }
  replaceSync(text: string): void {
    [this._text, this._rules] = [text, undefined];
    this._edited();
  }
  async replace(text: string): Promise<this> {
    this.replaceSync(text);
    return this;
  }

  _edited(): void {
    this._prepared = undefined;
    sheetsChanged();
  }
  /** The text as the engine gets it, after that of the sheets it imports. */
  _prepare(): SheetText[] {
    this._prepared ??= withImports(
      (this._rules?.map((rule) => rule.cssText).join('\n') ?? this._text).toWellFormed(),
      this._baseUrl,
    )
      .filter(({ text }) => /\S/.test(text))
      .map(({ text, url }) => ({ text: emulatePseudoClasses(text), url }));
    const media = this.ownerNode?.getAttribute('media');
    return media ? this._prepared.map(({ text, url }) => ({ text: `@media ${media} {${text}}`, url })) : this._prepared;
  }
}

export function documentSheets(): CSSStyleSheet[] {
  return [...sheetOwners].sort(inTreeOrder).flatMap((owner) => owner.sheet ?? []);
}

beforeLayout.push(() => {
  if (changed) {
    const sheets = [...documentSheets(), ...current.document.adoptedStyleSheets].filter((sheet) => !sheet.disabled);
    const prepared = sheets.flatMap((sheet) => sheet._prepare());
    native.setSheets(
      prepared.map(({ text }) => text),
      prepared.map(({ url }) => url),
    );
    changed = false;
  }
  syncPseudoClasses();
});
