/** https://drafts.csswg.org/cssom/#css-style-sheets */

import { current } from '../dom/current';
import type { Element } from '../dom/element';
import { DOCUMENT } from '../dom/slots';
import { language } from '../dom/steps';
import { fail, toDictionary, toSequence, toUnsignedLong } from '../idl/convert';
import { defineIterable, legacyHandler } from '../idl/indexed';
import {
  allocate,
  defineInterfaces,
  illegalConstructor,
  INTERNAL,
  requireInternal,
  toInterface,
} from '../idl/interface';
import { loadModule } from '../idl/lazy';
import { native } from '../native';
import type * as mediaLists from './media-list';
import { edited, orphan, rulesOf } from './model';
import { ADOPTED, noteStyled, ownedSheets, type Scope, type Sheet, titleOf } from './owners';
import { deleteRule, insertRule } from './rule-list';
import type * as rules from './rules';
import { sheetsChanged } from './steps';

const SHEET = Symbol('sheet');
const MEDIA = Symbol('media');
const RULES = Symbol('rules');
const CONSTRUCTED = Symbol('constructed');
const SCOPE = Symbol('scope');

const ruleInterfaces = (): typeof rules => loadModule('cssom/rules.ts');

export class StyleSheet {
  declare [SHEET]: Sheet;
  declare [MEDIA]?: mediaLists.MediaList;

  constructor(key: unknown = undefined) {
    requireInternal(key);
  }
  get type(): string {
    return 'text/css';
  }
  get href(): string | null {
    return this[SHEET].href;
  }
  get ownerNode(): Element | null {
    return this[SHEET].owner;
  }
  get parentStyleSheet(): CSSStyleSheet | null {
    const parent = this[SHEET].ownerRule?.sheet;
    return parent ? sheetObject(parent) : null;
  }
  get title(): string | null {
    return titleOf(this[SHEET]);
  }
  get media(): mediaLists.MediaList {
    const sheet = this[SHEET];
    return (this[MEDIA] ??= loadModule<typeof mediaLists>('cssom/media-list.ts').createMediaList({
      read: () => sheet.media,
      write(text) {
        sheet.media = text;
        sheetsChanged();
      },
    }));
  }
  set media(text: unknown) {
    this.media.mediaText = text as string;
  }
  get disabled(): boolean {
    return this[SHEET].disabled;
  }
  set disabled(value: boolean) {
    this[SHEET].disabled = Boolean(value);
    sheetsChanged();
  }
}

function constructedBase(given: unknown): string {
  const base = language.baseUrl(current.document);
  if (given === undefined || given === null) return base;
  const parts = native.parseUrl(`${given}`.toWellFormed(), base) ?? fail('NotAllowedError', `"${given}" is not a URL`);
  return (JSON.parse(parts) as { href: string }).href;
}

export class CSSStyleSheet extends StyleSheet {
  declare [RULES]?: rules.CSSRuleList;
  declare [CONSTRUCTED]?: boolean;

  constructor(options: { baseURL?: string; media?: unknown; disabled?: boolean } = {}) {
    super(INTERNAL);
    const { baseURL, disabled, media = '' } = toDictionary(options);
    const settings = { baseUrl: constructedBase(baseURL), media: `${media}`, disabled: Boolean(disabled) };
    this[SHEET] = { text: '', href: null, owner: null, object: this, ...settings };
    this[CONSTRUCTED] = true;
  }
  get ownerRule(): object | null {
    const rule = this[SHEET].ownerRule;
    return rule?.sheet ? ruleInterfaces().ruleObject(rule) : null;
  }
  get cssRules(): rules.CSSRuleList {
    return (this[RULES] ??= ruleInterfaces().createRuleList(() => rulesOf(this[SHEET])));
  }
  get rules(): rules.CSSRuleList {
    return this.cssRules;
  }
  insertRule(text: string, index = 0): number {
    return insertRule(rulesOf(this[SHEET]), `${text}`, index, this[SHEET], null);
  }
  deleteRule(index: number): void {
    deleteRule(rulesOf(this[SHEET]), index);
  }
  addRule(selector = 'undefined', style = 'undefined', index = rulesOf(this[SHEET]).length): number {
    insertRule(rulesOf(this[SHEET]), `${selector} { ${style} }`, index, this[SHEET], null);
    return -1;
  }
  removeRule(index = 0): void {
    deleteRule(rulesOf(this[SHEET]), index);
  }
  replaceSync(text: string): void {
    if (!this[CONSTRUCTED]) fail('NotAllowedError', 'only a constructed sheet can be replaced');
    const sheet = this[SHEET];
    for (const rule of sheet.rules ?? []) orphan(rule);
    edited(sheet, null);
    Object.assign(sheet, { text: `${text}`, rules: undefined, isEdited: false });
  }
  async replace(text: string): Promise<this> {
    this.replaceSync(text);
    return this;
  }
}

export function sheetObject(sheet: Sheet): CSSStyleSheet {
  return (sheet.object ??= Object.assign(allocate(CSSStyleSheet), { [SHEET]: sheet }));
}

export class StyleSheetList {
  declare [SCOPE]: Scope;

  constructor() {
    illegalConstructor();
  }
  get length(): number {
    return ownedSheets(this[SCOPE]).length;
  }
  item(index: number): CSSStyleSheet | null {
    const sheet = ownedSheets(this[SCOPE])[toUnsignedLong(index)];
    return sheet ? sheetObject(sheet) : null;
  }
}
defineInterfaces(StyleSheet, CSSStyleSheet, StyleSheetList);
defineIterable(StyleSheetList);

const LIST_HANDLER = legacyHandler<StyleSheetList>({
  items: (list) => ownedSheets(list[SCOPE]),
  item: (list, index) => list.item(index) ?? undefined,
});

export function createSheetList(scope: Scope): StyleSheetList {
  return new Proxy(Object.assign(allocate(StyleSheetList), { [SCOPE]: scope }), LIST_HANDLER);
}

function adoptable(scope: Scope, value: unknown): CSSStyleSheet {
  const sheet = toInterface(value, CSSStyleSheet);
  if (sheet[CONSTRUCTED] && scope[DOCUMENT] === current.document) return sheet;
  return fail('NotAllowedError', 'only a sheet that was constructed for this document can be adopted');
}

/** `adoptedStyleSheets`: an array whose changes are checked and applied. */
export function createAdoptedList(scope: Scope): CSSStyleSheet[] {
  const apply = (list: CSSStyleSheet[], succeeded: boolean): boolean => {
    noteStyled(scope);
    scope[ADOPTED] = list.flatMap((sheet) => sheet[SHEET]);
    sheetsChanged();
    return succeeded;
  };
  return new Proxy([] as CSSStyleSheet[], {
    set: (list, key, value) =>
      apply(list, Reflect.set(list, key, /^\d+$/.test(String(key)) ? adoptable(scope, value) : value)),
    deleteProperty: (list, key) => apply(list, Reflect.deleteProperty(list, key)),
  });
}

export function replaceAdopted(scope: Scope, list: CSSStyleSheet[], given: unknown): void {
  list.splice(0, Infinity, ...toSequence(given, (value) => adoptable(scope, value)));
}
