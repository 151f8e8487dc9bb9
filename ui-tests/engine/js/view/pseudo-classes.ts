/**
 * The pseudo-classes that the style engine never matches. Each becomes an attribute selector, which has the same
 * specificity, and the attribute is set on the engine's copy of the matching elements only.
 */

import { current } from '../dom/current';
import type { Element } from '../dom/element';
import { flatAncestry } from '../dom/flat-tree';
import { CUSTOM } from '../dom/slots';
import { isElement, versions, walkShadowIncluding } from '../dom/tree';
import { focusedElement } from '../html/focus';
import { CUSTOM_STATES, pseudoClass, targetElement } from '../html/pseudo-classes';
import { states, topLayerPlaces } from '../html/states';
import { words } from '../idl/interface';
import { native } from '../native';
import { mirrorAttribute } from './mirror';
import { copiedControls } from './states';

const OF_CONTROLS = `placeholder-shown indeterminate invalid valid user-invalid user-valid required optional read-write
  default in-range out-of-range`;

const custom = { version: -1, elements: [] as Element[] };

function customElements(): Element[] {
  if (custom.version !== versions.references) {
    custom.elements = [];
    walkShadowIncluding(current.document, (node) => isElement(node) && node[CUSTOM] && custom.elements.push(node));
    custom.version = versions.references;
  }
  return custom.elements;
}

const focused = (): Element[] => [focusedElement() ?? []].flat();

/** The elements that match each. */
const MATCHERS: Record<string, () => Element[]> = {
  'focus-visible': () => focused().filter(pseudoClass('focus-visible')!),
  'focus-within': () => flatAncestry(focusedElement()),
  modal: () => [...states.modal],
  'popover-open': () => [...states['popover-open']],
  target: () => [targetElement() ?? []].flat(),
  undefined: () => customElements().filter((element) => element[CUSTOM]!.state !== 'custom'),
  ...Object.fromEntries(words(OF_CONTROLS).map((name) => [name, () => copiedControls().filter(pseudoClass(name)!)])),
};

const OPPOSITES: Record<string, string> = { defined: 'undefined', 'read-only': 'read-write' };
const NAMES = [...Object.keys(MATCHERS), ...Object.keys(OPPOSITES), 'open'].join('|');
const MENTION = new RegExp(`:(?:${NAMES}|(?:state|lang|dir)\\()`);
/** Strings and escapes come first, so that a colon inside one is passed over. */
const PATTERN = new RegExp(
  `"[^"\\n]*"|'[^'\\n]*'|\\\\.|::|:(?:(${NAMES})(?![\\w-])|(state|lang|dir)\\(([\\w-]+)\\))`,
  'g',
);

/** The pseudo-classes in use, with the elements that are marked. The host's own sheet uses these. */
const marked = new Map<string, Element[]>(words('focus-visible modal popover-open').map((name) => [name, []]));

function use(name: string): string {
  if (!marked.has(name)) marked.set(name, []);
  return `[tt-${name}]`;
}

/**
 * For what is inherited from the nearest element that states it. Marking every element would cost too much, so this is
 * a selector, which is right unless the value changes three times on the way down. It is as specific as a pseudo-class.
 */
function inherited(stated: string, wanted: string): string {
  const other = `${stated}:not(${wanted})`;
  const within = (selector: string): string => `${selector}, ${selector} *`;
  const [once, overruled, again] = [wanted, `${wanted} ${other}`, `${wanted} ${other} ${wanted}`].map(within);
  return `:where(:is(${once}):not(${overruled}), ${again}):not([tt-never])`;
}

function replacement(whole: string, name?: string, kind?: string, state?: string): string {
  if (kind === 'lang') return inherited('[lang]', `[lang|="${state}" i]`);
  if (kind === 'dir') {
    const isRightToLeft = inherited('[dir]', '[dir="rtl" i]');
    return state === 'rtl' ? isRightToLeft : `:not(${isRightToLeft})`;
  }
  if (state) {
    const key = `state-${[...state].map((letter) => letter.charCodeAt(0).toString(36)).join('')}`;
    MATCHERS[key] ??= () => customElements().filter((element) => Reflect.get(element, CUSTOM_STATES)?.has(state));
    return use(key);
  }
  if (name === 'open') return '[open]';
  if (!name || name === 'undefined') return whole;
  return name in OPPOSITES ? `:not(${use(OPPOSITES[name])})` : use(name);
}

export function emulatePseudoClasses(css: string): string {
  if (!MENTION.test(css)) return css;
  const parts = JSON.parse(native.cutSelectors(css)) as string[];
  return parts
    .map((part, index) => (index % 2 === 1 && part.includes(':') ? part.replace(PATTERN, replacement) : part))
    .join('');
}

export function syncPseudoClasses(): void {
  for (const [name, before] of marked) {
    const now = MATCHERS[name]();
    if (now.length === 0 && before.length === 0) continue;
    const still = new Set(now);
    for (const element of before) if (!still.has(element)) mirrorAttribute(element, `tt-${name}`, null);
    // Setting a value that is already there costs nothing, and a new copy needs it again.
    for (const element of now) mirrorAttribute(element, `tt-${name}`, `${topLayerPlaces.get(element) ?? ''}`);
    marked.set(name, now);
  }
}
