/** The role of an element, after https://w3c.github.io/html-aam/ and as Playwright reads it. */

import type { Element } from '../dom/element';
import { words } from '../idl/interface';
import { inputTypeOf } from './states';

export const ROLES = new Set(
  words(`alert alertdialog application article banner blockquote button caption cell checkbox code columnheader combobox
  complementary contentinfo definition deletion dialog directory document emphasis feed figure form generic grid gridcell
  group heading img insertion link list listbox listitem log main mark marquee math menu menubar menuitem
  menuitemcheckbox menuitemradio meter navigation none note option paragraph presentation progressbar radio radiogroup
  region row rowgroup rowheader scrollbar search searchbox separator slider spinbutton status strong subscript
  superscript switch tab table tablist tabpanel term textbox time timer toolbar tooltip tree treegrid treeitem`),
);

const pairs = (text: string): Map<string, string> =>
  new Map(words(text).map((pair) => pair.split(':') as [string, string]));

const TAG_ROLES =
  pairs(`article:article aside:complementary blockquote:blockquote button:button caption:caption code:code
  datalist:listbox dd:definition del:deletion details:group dfn:term dialog:dialog dt:term em:emphasis fieldset:group
  figure:figure h1:heading h2:heading h3:heading h4:heading h5:heading h6:heading hr:separator html:document
  ins:insertion li:listitem main:main mark:mark math:math menu:list meter:meter nav:navigation ol:list optgroup:group
  option:option output:status p:paragraph progress:progressbar search:search strong:strong sub:subscript
  sup:superscript svg:img table:table tbody:rowgroup textarea:textbox tfoot:rowgroup thead:rowgroup time:time tr:row
  ul:list`);
const INPUT_ROLES = pairs(`button:button checkbox:checkbox file:button image:button number:spinbutton radio:radio
  range:slider reset:button search:searchbox submit:button`);
/** Roles that these elements lack in Playwright, and that scripts have long found them by. */
const LENIENT_ROLES = pairs('summary:button form:form');

const SECTIONS = `article:not([role]), aside:not([role]), main:not([role]), nav:not([role]), section:not([role]),
  [role=article], [role=complementary], [role=main], [role=navigation], [role=region]`;
const GLOBAL_ARIA =
  words(`atomic busy controls current describedby details flowto hidden keyshortcuts label labelledby live
  owns relevant roledescription`);
/** The parts of a list or a table have no role if the whole has `role="none"`. */
const PARTS = new Set(words('dd dt li tbody td tfoot th thead tr'));
const WHOLES = new Set(words('dl ol ul table tbody tfoot thead tr'));

function explicitRole(element: Element): string | undefined {
  const stated = element.getAttribute('role');
  return stated
    ? words(stated.toLowerCase()).find((role) => ROLES.has(role) || /^(doc|graphics)-|^image$/.test(role))
    : undefined;
}

const isNone = (role?: string): boolean => role === 'none' || role === 'presentation';
const hasGlobalAria = (element: Element): boolean => GLOBAL_ARIA.some((name) => element.hasAttribute(`aria-${name}`));
const isLabelled = (element: Element): boolean =>
  element.hasAttribute('aria-label') || element.hasAttribute('aria-labelledby');

/** https://w3c.github.io/aria/#conflict_resolution_presentation_none */
function keepsItsRole(element: Element): boolean {
  return (
    hasGlobalAria(element) ||
    element.matches(':is(a[href], button, input, select, textarea, [tabindex]):not(:disabled)')
  );
}

function inputRole(input: Element, type: string): string | undefined {
  if (type === 'hidden') return undefined;
  const suggests = ['email', 'search', 'tel', 'text', 'url'].includes(type) && Reflect.get(input, 'list');
  return suggests ? 'combobox' : (INPUT_ROLES.get(type) ?? 'textbox');
}

function headerRole(cell: Element): string | undefined {
  const scope = cell.getAttribute('scope');
  if (scope === 'col' || scope === 'colgroup') return 'columnheader';
  if (scope === 'row' || scope === 'rowgroup') return 'rowheader';
  const neighbours = [cell.previousElementSibling, cell.nextElementSibling].filter((other) => other !== null);
  const isOnlyCell = neighbours.length === 0 && cell.closest('table')?.querySelector('tr + tr, * + * > tr') === null;
  if (isOnlyCell) return undefined;
  const isData = (other: Element): boolean =>
    other.localName === 'td' && (other.firstElementChild !== null || other.textContent.trim() !== '');
  return neighbours.some(isData) ? 'rowheader' : 'columnheader';
}

function implicitRole(element: Element): string | undefined {
  switch (element.localName) {
    case 'a':
    case 'area':
      return element.hasAttribute('href') ? 'link' : undefined;
    case 'header':
    case 'footer':
      if (element.parentElement?.closest(SECTIONS)) return undefined;
      return element.localName === 'header' ? 'banner' : 'contentinfo';
    case 'form':
      return isLabelled(element) ? 'form' : undefined;
    case 'section':
      return isLabelled(element) ? 'region' : undefined;
    case 'img':
      return element.getAttribute('alt') !== '' || element.getAttribute('title') || keepsItsRole(element)
        ? 'img'
        : undefined;
    case 'input':
      return inputRole(element, inputTypeOf(element)!);
    case 'select':
      return element.hasAttribute('multiple') || Number(element.getAttribute('size')) > 1 ? 'listbox' : 'combobox';
    case 'td':
      return /^(tree)?grid$/.test(element.closest('table')?.getAttribute('role') ?? '') ? 'gridcell' : 'cell';
    case 'th':
      return headerRole(element);
    default:
      return TAG_ROLES.get(element.localName);
  }
}

function isPartOfPresentation(element: Element): boolean {
  const parent = element.parentElement;
  if (!PARTS.has(element.localName) || !parent || !WHOLES.has(parent.localName)) return false;
  return isNone(explicitRole(parent)) ? !keepsItsRole(parent) : isPartOfPresentation(parent);
}

export function isPresentational(element: Element): boolean {
  return isNone(explicitRole(element)) && !keepsItsRole(element);
}

export function roleOf(element: Element): string | undefined {
  const explicit = explicitRole(element);
  if (isNone(explicit)) return keepsItsRole(element) ? implicitRole(element) : undefined;
  if (explicit) return explicit === 'image' ? 'img' : explicit;
  const implicit = implicitRole(element);
  return implicit && isPartOfPresentation(element) ? undefined : implicit;
}

/** Also the role by which an element is found when no element really has that role. */
export function lenientRoleOf(element: Element): string | undefined {
  const stated = element.getAttribute('role')?.trim().split(/\s+/)[0];
  return roleOf(element) ?? (stated ? (isNone(stated) ? undefined : stated) : LENIENT_ROLES.get(element.localName));
}
