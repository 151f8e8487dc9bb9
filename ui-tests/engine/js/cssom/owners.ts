/** Which style sheets a document or a shadow root has: https://drafts.csswg.org/cssom/#css-style-sheet-collections */

import { attribute } from '../dom/attributes';
import type { Element } from '../dom/element';
import type { Node } from '../dom/node';
import { SCOPE } from '../dom/slots';
import { inTreeOrder, isShadowRoot } from '../dom/tree';
import { WeakList } from '../dom/weak-list';
import { loadModule } from '../idl/lazy';
import type { Rule } from './model';
import type * as sheets from './sheet';
import { sheetsChanged } from './steps';

export interface SheetSource {
  text: string;
  href: string | null;
  /** What `url()` is relative to. */
  baseUrl: string;
  isAlternate?: boolean;
  /** Set for one whose `disabled` attribute was removed, which applies whatever its title. */
  isEnabled?: boolean;
}

export interface Sheet extends SheetSource {
  media: string;
  disabled: boolean;
  owner: Element | null;
  ownerRule?: Rule;
  /** Made when something first asks for them. Once they are edited, they stand in for the text. */
  rules?: Rule[];
  isEdited?: boolean;
  /** The text that the engine was last given for it. */
  prepared?: string;
  object?: sheets.CSSStyleSheet;
}

/** The sheet that an element stands for at this moment, if it stands for one. */
export const SHEET_SOURCE = Symbol('style sheet source');
const SHEET = Symbol('style sheet');
const LISTED_IN = Symbol('listed in');
const OWNERS = Symbol('style sheet owners');
export const ADOPTED = Symbol('adopted style sheets');

type Owner = Element & { [SHEET_SOURCE]?(): SheetSource | null; [SHEET]?: Sheet | null; [LISTED_IN]?: Scope };
export type Scope = Node & { [OWNERS]?: { all: Set<Owner>; sorted?: Owner[] }; [ADOPTED]?: Sheet[] };

/** The shadow roots that have had a sheet. */
export const styledScopes = new WeakList<Scope>();

export function noteStyled(scope: Scope): void {
  if (!scope[OWNERS] && !scope[ADOPTED] && isShadowRoot(scope)) styledScopes.add(scope);
}

function ownSheet(owner: Owner): Sheet | null {
  if (owner[SCOPE] === null) return null;
  if (owner[SHEET] === undefined) {
    const source = owner[SHEET_SOURCE]!();
    owner[SHEET] = source && { ...source, media: attribute(owner, 'media') ?? '', disabled: false, owner };
  }
  return owner[SHEET];
}

export function sheetOf(owner: Owner): sheets.CSSStyleSheet | null {
  const sheet = ownSheet(owner);
  return sheet && (sheet.object ?? loadModule<typeof sheets>('cssom/sheet.ts').sheetObject(sheet));
}

/** An owner has changed. Unless it `reloads`, its sheet stays the same object. */
export function dropSheet(owner: Owner, reloads: boolean): void {
  const sheet = owner[SHEET];
  if (sheet && reloads) sheet.owner = null;
  else if (sheet) sheet.media = attribute(owner, 'media') ?? '';
  if (reloads) owner[SHEET] = undefined;
  if (owner[LISTED_IN]) sheetsChanged();
}

export function trackOwner(owner: Owner, isConnected: boolean): void {
  const scope: Scope = isConnected ? owner[SCOPE]! : owner[LISTED_IN]!;
  noteStyled(scope);
  const owners = (scope[OWNERS] ??= { all: new Set() });
  owners.all[isConnected ? 'add' : 'delete'](owner);
  owners.sorted = undefined;
  owner[LISTED_IN] = isConnected ? scope : undefined;
  dropSheet(owner, true);
  sheetsChanged();
}

/** Those of a tree's elements, in tree order. */
export function ownedSheets(scope: Scope): Sheet[] {
  const owners = scope[OWNERS];
  if (!owners) return [];
  if (!owners.sorted) {
    const listed = [...owners.all];
    const isSorted = listed.every((owner, index) => index === 0 || inTreeOrder(listed[index - 1], owner) < 0);
    if (!isSorted) owners.all = new Set(listed.sort(inTreeOrder));
    owners.sorted = listed;
  }
  return owners.sorted.flatMap((owner) => ownSheet(owner) ?? []);
}

export function titleOf({ owner }: Sheet): string | null {
  return (owner && owner[SCOPE] === owner.ownerDocument && attribute(owner, 'title')) || null;
}

/** The sheets that apply to a tree, in the order of the cascade. Of those with titles, the first title is preferred. */
export function activeSheets(scope: Scope): Sheet[] {
  const owned = ownedSheets(scope);
  const preferred = owned.find((sheet) => titleOf(sheet) && !sheet.isAlternate);
  const isChosen = (sheet: Sheet): boolean =>
    titleOf(sheet) ? preferred !== undefined && titleOf(sheet) === titleOf(preferred) : !sheet.isAlternate;
  return [...owned.filter((sheet) => sheet.isEnabled || isChosen(sheet)), ...(scope[ADOPTED] ?? [])].filter(
    (sheet) => !sheet.disabled,
  );
}
