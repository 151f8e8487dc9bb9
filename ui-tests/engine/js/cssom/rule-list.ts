/** Changes to lists of rules: https://drafts.csswg.org/cssom/#insert-a-css-rule */

import { fail, toUnsignedLong } from '../idl/convert';
import { edited, makeRule, orphan, type Rule } from './model';
import { split } from './natives';
import type { Sheet } from './owners';

/** Imports come first in a sheet, then namespaces, then all else. */
function rankOf({ kind, block }: Rule): number | undefined {
  if (kind === 'layer' && block === null) return undefined;
  return kind === 'import' ? 0 : kind === 'namespace' ? 1 : 2;
}

function requireOnlyStatements(list: Rule[]): void {
  if (list.some((rule) => rankOf(rule) === 2)) fail('InvalidStateError', 'the namespaces are in use by other rules');
}

export function insertRule(
  list: Rule[],
  text: string,
  given: unknown,
  sheet: Sheet | null,
  parent: Rule | null,
): number {
  const index = toUnsignedLong(given);
  if (index > list.length) fail('IndexSizeError', `there is no position ${index} in a list of ${list.length} rules`);
  const pieces = split(text, false);
  if (parent && pieces.length === 1 && /^@(import|namespace)\b/i.test(pieces[0].head)) {
    fail('HierarchyRequestError', 'this rule cannot be inside another');
  }
  const rule = pieces.length === 1 ? makeRule(pieces[0], sheet, parent) : undefined;
  if (!rule) fail('SyntaxError', `failed to parse the rule '${text}'`);
  const rank = rankOf(rule);
  const [before, after] = [list[index - 1], list[index]].map((neighbour) => neighbour && rankOf(neighbour));
  if (rank !== undefined && ((before ?? 0) > rank || (after ?? 2) < rank)) {
    fail('HierarchyRequestError', 'imports come first in a sheet, and then namespaces');
  }
  if (rule.kind === 'namespace') requireOnlyStatements(list);
  list.splice(index, 0, rule);
  edited(sheet, parent);
  return index;
}

export function deleteRule(list: Rule[], given: unknown): void {
  const index = toUnsignedLong(given);
  const rule = list[index] ?? fail('IndexSizeError', `there is no rule ${index} in a list of ${list.length}`);
  if (rule.kind === 'namespace') requireOnlyStatements(list);
  list.splice(index, 1);
  edited(rule.sheet, rule.parent);
  orphan(rule);
}
