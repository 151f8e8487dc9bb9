/** The interfaces of rules: https://drafts.csswg.org/cssom/#css-rules */

import { fail, toUnsignedLong } from '../idl/convert';
import { defineIterable, legacyHandler } from '../idl/indexed';
import { allocate, defineAttribute, defineInterface, defineInterfaces, enumerate } from '../idl/interface';
import { illegalConstructor, include, type Interface, words } from '../idl/interface';
import { loadModule } from '../idl/lazy';
import { camelCase } from '../idl/strings';
import { isOneValue, printDeclared, writtenIn } from './block';
import { BlockDeclarations, createDeclaration, type CSSStyleDeclaration, type Declarations } from './declaration';
import { createMediaList, type MediaList } from './media-list';
import { edited, makeRule, printKeys, printSelectors, readImport, type Rule } from './model';
import { split } from './natives';
import type { Sheet } from './owners';
import { deleteRule, insertRule } from './rule-list';
import { hasDescriptors, keyframesName, printDescriptors, printHead, printWhole, readNamespace } from './rule-text';
import type * as sheets from './sheet';

const RULE = Symbol('rule');
const RULES = Symbol('rules');
const STYLE = Symbol('style');
const MEDIA = Symbol('media');

/** The legacy numbers. Newer kinds of rule have none. */
const TYPES: Record<string, number> = {
  ...enumerate(1, 'style charset import media font-face page keyframes keyframe margin namespace counter-style'),
  supports: 12,
  'font-feature-values': 14,
};

const objectOf = (sheet: Sheet | null | undefined): object | null =>
  sheet ? loadModule<typeof sheets>('cssom/sheet.ts').sheetObject(sheet) : null;

function change(rule: Rule, changes: Partial<Rule>): void {
  edited(rule.sheet, Object.assign(rule, changes));
}

export class CSSRuleList {
  declare [RULES]: () => Rule[];

  constructor() {
    illegalConstructor();
  }
  get length(): number {
    return this[RULES]().length;
  }
  item(index: number): CSSRule | null {
    return ruleObject(this[RULES]()[toUnsignedLong(index)]);
  }
}
defineIterable(CSSRuleList);

const LIST_HANDLER = legacyHandler<CSSRuleList>({
  items: (list) => list[RULES](),
  item: (list, index) => ruleObject(list[RULES]()[index]) ?? undefined,
});

export function createRuleList(rules: () => Rule[]): CSSRuleList {
  return new Proxy(Object.assign(allocate(CSSRuleList), { [RULES]: rules }), LIST_HANDLER);
}

class RuleDeclarations extends BlockDeclarations {
  constructor(readonly parentRule: CSSRule) {
    super();
  }
  protected read(): string {
    return this.parentRule[RULE].block!;
  }
  protected write(block: string): void {
    change(this.parentRule[RULE], { block });
  }
}

function descriptorsOf(parentRule: CSSRule): Declarations {
  const rule = parentRule[RULE];
  const read = (): ReturnType<typeof writtenIn> => writtenIn(printDescriptors(rule));
  return {
    parentRule,
    names: () => [...read().keys()],
    text: () => printDescriptors(rule),
    setText: (text) => change(rule, { block: printDeclared(writtenIn(text)) }),
    value: (name) => read().get(name)?.value ?? '',
    isImportant: () => false,
    setValue(name, value): void {
      const all = writtenIn(rule.block!);
      if (value === '') all.delete(name);
      else if (isOneValue(value)) all.set(name, { value, important: false });
      change(rule, { block: printDeclared(all) });
    },
  };
}

export class CSSRule {
  declare [RULE]: Rule;
  declare [RULES]?: CSSRuleList;
  declare [STYLE]?: CSSStyleDeclaration;
  declare [MEDIA]?: MediaList;

  constructor() {
    illegalConstructor();
  }
  get cssText(): string {
    return printWhole(this[RULE]);
  }
  /** The standard has this do nothing. */
  set cssText(_text: string) {}
  get parentRule(): CSSRule | null {
    return ruleObject(this[RULE].parent);
  }
  get parentStyleSheet(): object | null {
    return objectOf(this[RULE].sheet);
  }
  get type(): number {
    return TYPES[this[RULE].kind] ?? 0;
  }
}
const constantName = (kind: string): string => `${kind.toUpperCase().replaceAll('-', '_')}_RULE`;
defineInterface(CSSRule, Object.fromEntries(Object.entries(TYPES).map(([kind, type]) => [constantName(kind), type])));

abstract class WithStyle extends CSSRule {
  get style(): CSSStyleDeclaration {
    return (this[STYLE] ??= createDeclaration(
      hasDescriptors(this[RULE]) ? descriptorsOf(this) : new RuleDeclarations(this),
    ));
  }
  set style(text: unknown) {
    this.style.cssText = text as string;
  }
}

abstract class WithMedia extends CSSRule {
  get media(): MediaList {
    const rule = this[RULE];
    if (rule.imported) return Reflect.get(objectOf(rule.imported)!, 'media');
    const write = (head: string): unknown => rule.kind === 'media' && change(rule, { head });
    return (this[MEDIA] ??= createMediaList({
      read: () => (rule.kind === 'media' ? rule.head : readImport(rule).media),
      write,
    }));
  }
  set media(text: unknown) {
    this.media.mediaText = text as string;
  }
}

export class CSSGroupingRule extends CSSRule {
  get cssRules(): CSSRuleList {
    return (this[RULES] ??= createRuleList(() => this[RULE].children));
  }
  insertRule(text: string, index = 0): number {
    return insertRule(this[RULE].children, `${text}`, index, this[RULE].sheet, this[RULE]);
  }
  deleteRule(index: number): void {
    deleteRule(this[RULE].children, index);
  }
}

export class CSSStyleRule extends CSSGroupingRule {
  get selectorText(): string {
    return printHead(this[RULE]);
  }
  set selectorText(text: string) {
    const head = printSelectors(`${text}`, this[RULE].sheet, this[RULE].parent);
    if (head !== undefined) change(this[RULE], { head });
  }
}

export class CSSPageRule extends CSSGroupingRule {
  get selectorText(): string {
    return printHead(this[RULE]).replace(/:\w+/g, (name) => name.toLowerCase());
  }
  set selectorText(text: string) {
    const head = `${text}`.trim();
    if (/^([a-z_-][\w-]*)?(:(left|right|first|blank))*$/i.test(head)) change(this[RULE], { head });
  }
}

export class CSSConditionRule extends CSSGroupingRule {
  get conditionText(): string {
    return printHead(this[RULE]);
  }
}

export class CSSContainerRule extends CSSConditionRule {
  get containerName(): string {
    return /^(?!not\s)[\w-]+(?=\s|$)/.exec(this.conditionText)?.[0] ?? '';
  }
  get containerQuery(): string {
    return this.conditionText.slice(this.containerName.length).trim();
  }
}

export class CSSImportRule extends CSSRule {
  get styleSheet(): object | null {
    return objectOf(this[RULE].imported);
  }
}
for (const name of ['href', 'layerName', 'supportsText'] as const) {
  defineAttribute(CSSImportRule, name, function () {
    return readImport(this[RULE])[name];
  });
}

export class CSSNamespaceRule extends CSSRule {
  get namespaceURI(): string {
    return readNamespace(this[RULE]).uri;
  }
  get prefix(): string {
    return readNamespace(this[RULE]).prefix;
  }
}

export class CSSKeyframeRule extends CSSRule {
  get keyText(): string {
    return printHead(this[RULE]);
  }
  set keyText(text: string) {
    change(this[RULE], { head: printKeys(`${text}`) ?? fail('SyntaxError', `"${text}" is not a list of offsets`) });
  }
}

function keyframeIndex({ children }: Rule, keys: unknown): number {
  const wanted = printKeys(`${keys}`);
  return children.findLastIndex(({ head }) => printKeys(head) === wanted);
}

export class CSSKeyframesRule extends CSSRule {
  get name(): string {
    return keyframesName(this[RULE]);
  }
  set name(name: string) {
    change(this[RULE], { head: `"${`${name}`.replace(/["\\\n]/g, '')}"` });
  }
  get cssRules(): CSSRuleList {
    return (this[RULES] ??= createRuleList(() => this[RULE].children));
  }
  get length(): number {
    return this[RULE].children.length;
  }
  appendRule(text: string): void {
    const [parent, pieces] = [this[RULE], split(`${text}`, false)];
    const rule = pieces.length === 1 ? makeRule(pieces[0], parent.sheet, parent) : undefined;
    if (rule?.kind === 'keyframe') change(parent, { children: [...parent.children, rule] });
  }
  deleteRule(keys: string): void {
    const index = keyframeIndex(this[RULE], keys);
    if (index >= 0) deleteRule(this[RULE].children, index);
  }
  findRule(keys: string): CSSRule | null {
    return ruleObject(this[RULE].children[keyframeIndex(this[RULE], keys)]);
  }
}

export class CSSLayerStatementRule extends CSSRule {
  get nameList(): readonly string[] {
    return Object.freeze(this[RULE].head.split(',').map((name) => name.trim()));
  }
}

export class CSSMediaRule extends CSSConditionRule {}
export class CSSSupportsRule extends CSSConditionRule {}
export class CSSLayerBlockRule extends CSSGroupingRule {}
export class CSSScopeRule extends CSSGroupingRule {}
export class CSSStartingStyleRule extends CSSGroupingRule {}
export class CSSFontFaceRule extends CSSRule {}
export class CSSNestedDeclarations extends CSSRule {}
export class CSSPropertyRule extends CSSRule {}
export class CSSCounterStyleRule extends CSSRule {}

const BY_KIND: Record<string, Interface<CSSRule>> = {
  style: CSSStyleRule,
  page: CSSPageRule,
  container: CSSContainerRule,
  import: CSSImportRule,
  namespace: CSSNamespaceRule,
  keyframe: CSSKeyframeRule,
  keyframes: CSSKeyframesRule,
  media: CSSMediaRule,
  supports: CSSSupportsRule,
  layer: CSSLayerBlockRule,
  scope: CSSScopeRule,
  'starting-style': CSSStartingStyleRule,
  'font-face': CSSFontFaceRule,
  declarations: CSSNestedDeclarations,
  property: CSSPropertyRule,
  'counter-style': CSSCounterStyleRule,
};

defineInterfaces(CSSRuleList, CSSGroupingRule, CSSConditionRule, CSSLayerStatementRule, ...Object.values(BY_KIND));
include(WithStyle, CSSStyleRule, CSSPageRule, CSSKeyframeRule, CSSFontFaceRule, CSSNestedDeclarations);
include(WithMedia, CSSMediaRule, CSSImportRule);

for (const type of [CSSLayerBlockRule, CSSPropertyRule, CSSCounterStyleRule]) {
  defineAttribute<CSSRule>(type, 'name', function () {
    return printHead(this[RULE]);
  });
}

function defineDescriptors(type: Interface<CSSRule>, names: string, convert = (value: string): unknown => value): void {
  for (const name of words(names)) {
    defineAttribute(type, camelCase(name), function () {
      return convert(descriptorsOf(this).value(name));
    });
  }
}
defineDescriptors(
  CSSCounterStyleRule,
  'system symbols additive-symbols negative prefix suffix range pad speak-as fallback',
);
defineDescriptors(CSSPropertyRule, 'syntax', (value) => value.slice(1, -1));
defineDescriptors(CSSPropertyRule, 'inherits', (value) => value === 'true');
defineDescriptors(CSSPropertyRule, 'initial-value', (value) => value || null);

export function ruleObject(rule: Rule | null | undefined): CSSRule | null {
  if (!rule) return null;
  const type = rule.kind === 'layer' && rule.block === null ? CSSLayerStatementRule : (BY_KIND[rule.kind] ?? CSSRule);
  return (rule.object ??= Object.assign(allocate(type), { [RULE]: rule })) as CSSRule;
}
