/**
 * Style sheets and their rules as plain data. A rule keeps its text as it was written, since the host draws some things
 * that Stylo would drop. A sheet is cut into rules only when something asks for them.
 */

import { isPseudoClass } from '../dom/selectors/compile';
import { parseSelectors } from '../dom/selectors/parser';
import { words } from '../idl/interface';
import { stripAndCollapse } from '../idl/strings';
import { native } from '../native';
import { type Piece, printRule, split } from './natives';
import type { Sheet } from './owners';
import { sheetsChanged } from './steps';

export interface Rule {
  /** The at-keyword, or else `style`, `keyframe` or `declarations`. */
  kind: string;
  /** The selectors, or what follows the at-keyword. */
  head: string;
  /** Null for a statement. */
  block: string | null;
  children: Rule[];
  parent: Rule | null;
  sheet: Sheet | null;
  /** What an `@import` has loaded. */
  imported?: Sheet;
  /** The text that the engine was last given for it. */
  prepared?: string;
  object?: object;
}

export interface Import {
  href: string;
  layerName: string | null;
  supportsText: string | null;
  media: string;
}

const GROUPS = words('media supports container layer scope starting-style keyframes');
const WITH_DESCRIPTORS = words('font-face page property counter-style font-feature-values font-palette-values');
const STATEMENTS = words('import namespace layer');
const ADDRESS = /^(?:url\(\s*)?(?:"([^"]*)"|'([^']*)'|([^\s)]*))\s*\)?/i;
const CONDITIONS = /^\s*(layer(?:\(([^)]*)\))?)?\s*(?:supports\(((?:[^()]|\([^()]*\))*)\))?(.*)$/is;

export const isGroup = (rule: Rule): boolean => rule.block !== null && GROUPS.includes(rule.kind);
const isInStyle = (rule: Rule | null): boolean => rule !== null && (rule.kind === 'style' || isInStyle(rule.parent));

export function readAddress(text: string): { href: string; rest: string } {
  const [whole, double, single, bare] = ADDRESS.exec(text)!;
  return { href: double ?? single ?? bare, rest: text.slice(whole.length) };
}

export function readImport({ head }: Rule): Import {
  const { href, rest } = readAddress(head);
  const [, layer, name = '', supportsText = null, media] = CONDITIONS.exec(rest)!;
  return { href, layerName: layer ? name.trim() : null, supportsText, media: media.trim() };
}

/** The canonical form of a selector list, or undefined for an invalid one. */
export function printSelectors(given: string, sheet: Sheet | null, parent: Rule | null): string | undefined {
  if (split(`${given}{}`, false).length !== 1) return undefined;
  const selectors = isInStyle(parent) && !given.includes('&') ? `& ${given}` : given;
  const leading = sheet?.rules?.findIndex(({ kind }) => !STATEMENTS.includes(kind));
  const namespaces = sheet?.rules?.slice(0, leading === -1 ? undefined : leading) ?? [];
  const printed = printRule(`${namespaces.map(sourceOf).join('')}${selectors}{}`);
  if (printed?.endsWith(' { }') && !printed.startsWith('@')) return printed.slice(0, -' { }'.length);
  try {
    // Stylo lacks some selectors that browsers have.
    parseSelectors(selectors, isPseudoClass);
    return stripAndCollapse(selectors);
  } catch {
    return undefined;
  }
}

/** The canonical form of a keyframe's offsets, or undefined for invalid ones. */
export function printKeys(text: string): string | undefined {
  const keys = text.split(',').map((given) => {
    const key = given.trim().toLowerCase();
    return key === 'from' ? 0 : key === 'to' ? 100 : /^[^%]+%$/.test(key) ? Number(key.slice(0, -1)) : NaN;
  });
  return keys.every((key) => key >= 0 && key <= 100) ? keys.map((key) => `${key}%`).join(', ') : undefined;
}

function isValid({ kind, head, block, sheet, parent }: Rule): boolean {
  if (block === null) return head !== '' && STATEMENTS.includes(kind) && (parent === null || kind === 'layer');
  if (kind === 'style') return printSelectors(head, sheet, parent) !== undefined;
  if (kind === 'keyframe') return printKeys(head) !== undefined;
  if (kind === 'supports' || kind === 'keyframes') return printRule(`@${kind} ${head} {}`) !== undefined;
  return GROUPS.includes(kind) || WITH_DESCRIPTORS.includes(kind);
}

function addChildren(rule: Rule, body: string): void {
  const nests = isInStyle(rule);
  let holder: Rule | undefined = rule.kind === 'style' ? rule : undefined;
  rule.block = '';
  for (const piece of split(body, nests)) {
    const isDeclaration = nests && (piece.head.startsWith('--') || (piece.body === null && piece.head[0] !== '@'));
    if (isDeclaration) {
      if (piece.head === '') continue;
      if (!holder) rule.children.push((holder = newRule('declarations', '', '', rule.sheet, rule)));
      holder.block += piece.body === null ? `${piece.head};` : `${piece.head}{${piece.body}};`;
      continue;
    }
    const child = makeRule(piece, rule.sheet, rule);
    if (!child) continue;
    rule.children.push(child);
    holder = undefined;
  }
}

function newRule(kind: string, head: string, block: string | null, sheet: Sheet | null, parent: Rule | null): Rule {
  return { kind, head, block, children: [], parent, sheet };
}

function loadImport(rule: Rule, importer: Sheet): void {
  const { href: given, media } = readImport(rule);
  const parts = native.parseUrl(given.toWellFormed(), importer.baseUrl);
  if (parts === undefined) return;
  const { href } = JSON.parse(parts) as { href: string };
  let isCycle = false;
  for (let outer: Sheet | null | undefined = importer; outer; outer = outer.ownerRule?.sheet) {
    isCycle ||= outer.href === href;
  }
  const text = isCycle ? '' : native.readText(href);
  if (text === undefined) return;
  rule.imported = { text, href, baseUrl: href, media, disabled: false, owner: null, ownerRule: rule };
}

/** Undefined for a piece that is no valid rule in this place. */
export function makeRule({ head, body }: Piece, sheet: Sheet | null, parent: Rule | null): Rule | undefined {
  const keyword = /^@(?:-webkit-(?=keyframes))?([\w-]+)\s*/.exec(head);
  const kind = keyword?.[1].toLowerCase() ?? (parent?.kind === 'keyframes' ? 'keyframe' : 'style');
  const rule = newRule(kind, head.slice(keyword?.[0].length), body, sheet, parent);
  if (!isValid(rule) || (kind === 'import' && !sheet?.owner && !sheet?.ownerRule)) return undefined;
  if (kind === 'import') loadImport(rule, sheet!);
  else if (isGroup(rule) || (kind === 'style' && body!.includes('{'))) addChildren(rule, body!);
  return rule;
}

export function rulesOf(sheet: Sheet): Rule[] {
  if (sheet.rules) return sheet.rules;
  const rules: Rule[] = (sheet.rules = []);
  let isPastStatements = false;
  for (const piece of split(sheet.text, false)) {
    if (isPastStatements && /^@(import|namespace)\b/i.test(piece.head)) continue;
    const rule = makeRule(piece, sheet, null);
    if (rule) rules.push(rule);
    if (rule?.block != null) isPastStatements = true;
  }
  return rules;
}

export function sourceOf({ kind, head, block, children }: Rule): string {
  if (kind === 'declarations') return `${block};`;
  const start = kind === 'style' || kind === 'keyframe' ? head : `@${kind} ${head}`;
  if (block === null) return `${start};`;
  return `${start}{${block}${block && children.length > 0 ? ';' : ''}${children.map(sourceOf).join('')}}`;
}

/** To be called after a change to a sheet's list of rules, or to one of them. */
export function edited(sheet: Sheet | null, rule: Rule | null): void {
  for (let outer = rule; outer; outer = outer.parent) outer.prepared = undefined;
  if (!sheet) return;
  sheet.isEdited = true;
  sheet.prepared = undefined;
  sheetsChanged();
}

export function orphan(rule: Rule, parent: Rule | null = null): void {
  rule.parent = parent;
  rule.sheet = null;
  for (const child of rule.children) orphan(child, rule);
}
