/** Blocks of declarations, as text. Stylo parses and prints them, but for the properties that it lacks. */

import { words } from '../idl/interface';
import { asciiLowercase } from '../idl/strings';
import { native } from '../native';
import { split } from './natives';

export interface Declared {
  value: string;
  important: boolean;
}

/** Chromium has these. Where Stylo does not, a block keeps their values as they were given. */
const CARRIED = `-webkit-app-region -webkit-box-decoration-break -webkit-box-orient -webkit-box-reflect
  -webkit-font-smoothing -webkit-line-clamp -webkit-tap-highlight-color -webkit-text-fill-color -webkit-text-size-adjust
  -webkit-text-stroke -webkit-text-stroke-color -webkit-text-stroke-width -webkit-user-drag -webkit-user-select
  accent-color alignment-baseline anchor-name animation-composition animation-range animation-timeline appearance
  backdrop-filter baseline-shift box-decoration-break break-after break-before break-inside caret-color clip-rule
  color-scheme column-fill column-rule column-rule-color column-rule-style column-rule-width contain
  contain-intrinsic-height contain-intrinsic-size contain-intrinsic-width container container-name container-type
  content-visibility counter-set cx cy d dominant-baseline field-sizing fill fill-opacity fill-rule flood-color
  flood-opacity font-feature-settings font-kerning font-optical-sizing font-size-adjust font-synthesis
  font-variant-ligatures font-variant-numeric forced-color-adjust hyphens image-orientation interpolate-size line-clamp
  marker marker-end marker-mid marker-start mask mask-clip mask-composite mask-image mask-mode mask-origin mask-position
  mask-repeat mask-size offset offset-distance offset-path offset-rotate orphans overflow-anchor overscroll-behavior
  overscroll-behavior-x overscroll-behavior-y page-break-after page-break-before page-break-inside paint-order
  position-anchor position-area print-color-adjust r resize rx ry scroll-behavior scroll-margin scroll-margin-block
  scroll-margin-bottom scroll-margin-inline scroll-margin-left scroll-margin-right scroll-margin-top scroll-padding
  scroll-padding-block scroll-padding-bottom scroll-padding-inline scroll-padding-left scroll-padding-right
  scroll-padding-top scroll-snap-align scroll-snap-stop scroll-snap-type scrollbar-color scrollbar-gutter
  scrollbar-width shape-margin shape-outside shape-rendering stop-color stop-opacity stroke stroke-dasharray
  stroke-dashoffset stroke-linecap stroke-linejoin stroke-miterlimit stroke-opacity stroke-width tab-size text-anchor
  text-decoration-skip-ink text-decoration-thickness text-emphasis text-orientation text-overflow text-size-adjust
  text-underline-offset text-underline-position text-wrap text-wrap-style touch-action transform-box user-select
  vector-effect view-transition-name widows x y zoom`;

const NONE = new Map<string, Declared>();
const IMPORTANT = /\s*!\s*important\s*$/i;
let carried: Set<string> | undefined;
/** The last block that was looked at, which is nearly always the next one too. */
let last = { block: '', carried: NONE };

export function isCarried(name: string): boolean {
  return (carried ??= new Set(words(CARRIED).filter((each) => !native.isProperty(each)))).has(name);
}

export function propertyName(given: unknown): string {
  const name = `${given}`.toWellFormed();
  return name.startsWith('--') ? name : asciiLowercase(name);
}

/** The declarations of a block as they were written, valid or not. The last of a name wins. */
export function writtenIn(block: string): Map<string, Declared> {
  const found = new Map<string, Declared>();
  for (const { head, body } of split(block, true)) {
    const colon = head.indexOf(':');
    const value = head
      .slice(colon + 1)
      .replace(IMPORTANT, '')
      .trim();
    if (body !== null || colon <= 0 || value === '') continue;
    found.set(propertyName(head.slice(0, colon).trim()), { value, important: IMPORTANT.test(head) });
  }
  return found;
}

export function printDeclared(declarations: Iterable<[string, Declared]>): string {
  const print = ([name, { value, important }]: [string, Declared]): string =>
    `${name}: ${value}${important ? ' !important' : ''};`;
  return Array.from(declarations, print).join(' ');
}

function carriedIn(block: string): Map<string, Declared> {
  if (block === last.block) return last.carried;
  const hasAny = block.split(';').some((part) => isCarried(part.slice(0, part.indexOf(':')).trim().toLowerCase()));
  last = { block, carried: hasAny ? new Map([...writtenIn(block)].filter(([name]) => isCarried(name))) : NONE };
  return last.carried;
}

function joined(known: string, others: Map<string, Declared>): string {
  last = { block: others.size === 0 ? known : `${known} ${printDeclared(others)}`.trimStart(), carried: others };
  return last.block;
}

export function printBlock(block: string): string {
  return block === '' ? '' : joined(native.declarationText(block), carriedIn(block));
}

export function valueIn(block: string, name: string): string {
  if (block === '') return '';
  return isCarried(name) ? (carriedIn(block).get(name)?.value ?? '') : native.declarationGet(block, name);
}

/** The longhands of a block, each with whether it is important. */
export function namesIn(block: string): Map<string, boolean> {
  const names = new Map(JSON.parse(native.declarationNames(block)) as [string, boolean][]);
  for (const [name, { important }] of carriedIn(block)) names.set(name, important);
  return names;
}

export function isImportantIn(block: string, name: string): boolean {
  const names = namesIn(block);
  const longhands = names.has(name) ? [name] : [...namesIn(`${name}: inherit`).keys()];
  return longhands.length > 0 && longhands.every((each) => names.get(each));
}

/** Whether text can stand as one value, and would not end the declaration or the block. */
export function isOneValue(value: string): boolean {
  return !IMPORTANT.test(value) && writtenIn(`a:${value};b:c`).get('a')?.value === value.trim();
}

/** The new block, or undefined if the property or the value is invalid. An empty value removes the property. */
export function withValue(block: string, name: string, value: string, important: boolean): string | undefined {
  const others = carriedIn(block);
  if (!isCarried(name)) {
    const known = native.declarationSet(block, name, value, important);
    return known === undefined ? undefined : joined(known, others);
  }
  const changed = new Map(others);
  if (value === '') changed.delete(name);
  else if (isOneValue(value)) changed.set(name, { value: value.trim(), important });
  else return undefined;
  return joined(native.declarationText(block), changed);
}
