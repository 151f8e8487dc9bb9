/** The `getBy...` methods, which check their arguments and describe a search. */

import type * as api from '../../types/test';
import type { Element } from '../dom/element';
import type { Node } from '../dom/node';
import { fields, numberIn, show, text } from './arguments';
import type { Locator } from './locator';
import { page } from './pages';
import type { TextMatch } from './queries';
import { STATES } from './states';

/** Finds elements under a node, and can say what is there instead. */
export interface Search {
  label: string;
  find(scope: Node): Element[];
  alternatives?(scopes: Node[]): string;
}

const isExact = (options: api.TextOptions): boolean => Boolean(fields('the options', options, ['exact']).exact);

function checkRoleOptions(options: api.RoleOptions): string[] {
  const given = fields('the options', options, ['name', 'exact', 'includeHidden', ...Object.keys(STATES)]);
  return Object.keys(STATES).flatMap((state) => {
    const value = given[state];
    if (value === undefined) return [];
    if (state === 'level') numberIn(state, value, 1);
    else if (typeof value !== 'boolean' && value !== 'mixed')
      throw new TypeError(`${state} must be a boolean, not ${show(value)}`);
    return ` [${state}=${value}]`;
  });
}

/** The page, or a locator. */
export abstract class Scope implements api.Finders {
  abstract _within(search: Search): Locator;

  _byAttributeText(name: string, match: TextMatch, options: api.TextOptions): Locator {
    const exact = isExact(options);
    return this._within({
      label: `${name}=${show(match)}`,
      find: (scope) => page().byAttributeText(scope, name, match, exact),
    });
  }

  getById(id: string): Locator {
    return this._within({ label: text('the id', id), find: (scope) => page().byAttribute(scope, 'id', id) });
  }
  getByTestId(id: string): Locator {
    const label = `testid=${text('the test id', id)}`;
    return this._within({ label, find: (scope) => page().byAttribute(scope, 'data-testid', id) });
  }
  getByText(match: TextMatch, options: api.TextOptions = {}): Locator {
    const exact = isExact(options);
    return this._within({ label: `text=${show(match)}`, find: (scope) => page().byText(scope, match, exact) });
  }
  getByLabel(match: TextMatch, options: api.TextOptions = {}): Locator {
    const exact = isExact(options);
    return this._within({
      label: `label=${show(match)}`,
      find: (scope) => page().loadRoles().byLabel(scope, match, exact),
    });
  }
  getByPlaceholder(match: TextMatch, options: api.TextOptions = {}): Locator {
    return this._byAttributeText('placeholder', match, options);
  }
  getByAltText(match: TextMatch, options: api.TextOptions = {}): Locator {
    return this._byAttributeText('alt', match, options);
  }
  getByTitle(match: TextMatch, options: api.TextOptions = {}): Locator {
    return this._byAttributeText('title', match, options);
  }
  getByRole(role: string, options: api.RoleOptions = {}): Locator {
    const states = checkRoleOptions(options).join('');
    return this._within({
      label: `role=${text('the role', role)}${options.name === undefined ? '' : ` ${show(options.name)}`}${states}`,
      find: (scope) => page().loadRoles().byRole(scope, role, options),
      alternatives: (scopes) => page().loadRoles().describeRoles(scopes, role),
    });
  }
}
