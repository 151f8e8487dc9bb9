/** Finds elements as assistive technology sees them. */

import type * as api from '../../types/test';
import type { Element } from '../dom/element';
import type { Node } from '../dom/node';
import { MAX_LISTED, shorten } from './arguments';
import { Reading } from './names';
import { bestMatches, matcher, type TextMatch } from './queries';
import { lenientRoleOf, roleOf } from './roles';
import { elementsUnder } from './scope';
import { STATES } from './states';

const mayBeLabelled = (element: Element): boolean =>
  'labels' in element || element.hasAttribute('aria-label') || element.hasAttribute('aria-labelledby');

export function byLabel(scope: Node, match: TextMatch, exact: boolean): Element[] {
  const reading = new Reading();
  return bestMatches(elementsUnder(scope, mayBeLabelled), (element) => reading.labelTextsOf(element), match, exact);
}

export function byRole(scope: Node, role: string, options: api.RoleOptions): Element[] {
  const { name, exact, includeHidden, ...states } = options;
  const reading = new Reading(includeHidden);
  const wanted = Object.entries(states).filter(([, value]) => value !== undefined);
  const find = (read: typeof roleOf): Element[] => {
    const all = elementsUnder(scope, (element) => read(element) === role && reading.isExposed(element)).filter(
      (element) => wanted.every(([state, value]) => STATES[state](element) === value),
    );
    if (name === undefined) return all;
    const names = all.map((element) => reading.nameOf(element));
    const named = (test: (text: string) => boolean): Element[] => all.filter((_, index) => test(names[index]));
    const exactly = named(matcher(name, true));
    return exact || exactly.length > 0 ? exactly : named(matcher(name));
  };
  const found = find(roleOf);
  return found.length > 0 ? found : find((element) => (roleOf(element) ? undefined : lenientRoleOf(element)));
}

/** The names that go with a role, and then the other roles with theirs. */
export function describeRoles(scopes: Node[], wanted: string): string {
  const reading = new Reading();
  const all = scopes.flatMap((scope) =>
    elementsUnder(scope, (element) => element.localName !== 'html' && roleOf(element) !== undefined),
  );
  const byRole = Map.groupBy(
    all.filter((element) => reading.isExposed(element)),
    (element) => roleOf(element)!,
  );
  const line = (role: string, most: number): string => {
    const elements = byRole.get(role)!;
    const names = elements.slice(0, most).map((element) => reading.nameOf(element));
    const more = elements.length > most ? ` and ${elements.length - most} more` : '';
    return `  ${role}: ${names.some(Boolean) ? names.map(shorten).join(', ') + more : `${elements.length} without a name`}`;
  };
  const hidden = all.filter((element) => roleOf(element) === wanted).length - (byRole.get(wanted)?.length ?? 0);
  const lines = [
    ...(byRole.has(wanted) ? [line(wanted, MAX_LISTED)] : []),
    ...[...byRole.keys()]
      .filter((role) => role !== wanted)
      .sort()
      .map((role) => line(role, 8)),
    ...(hidden > 0 ? [`  (and ${hidden} of the role ${wanted} that assistive technology cannot reach)`] : []),
  ];
  return lines.length > 0 ? `the roles and names are:\n${lines.join('\n')}\n` : 'there is no element with a role';
}
