/** Accessible names, after https://w3c.github.io/accname/#computation-steps and as Playwright reads it. */

import type { Element } from '../dom/element';
import { flatChildren, flatParent } from '../dom/flat-tree';
import type { Node } from '../dom/node';
import { childrenOf, descendants, isElement, TEXT_NODE } from '../dom/tree';
import type * as controls from '../html/forms/control';
import { words } from '../idl/interface';
import { loadModule } from '../idl/lazy';
import { native } from '../native';
import { computedValue } from '../view/computed';
import { handleOf } from '../view/geometry';
import { collapseSpace } from '../view/rendered-text';
import { isPresentational, lenientRoleOf, roleOf } from './roles';
import { inputTypeOf } from './states';

const NAMED_BY_CONTENT = new Set(
  words(`button cell checkbox columnheader gridcell heading link menuitem menuitemcheckbox menuitemradio option radio row
  rowheader switch tab tooltip treeitem`),
);
const NAMELESS = new Set(
  words(
    'caption code definition deletion emphasis generic insertion mark paragraph strong subscript superscript term time',
  ),
);
/** Inside another element's name, these add their own name and not their content. */
const OPAQUE = new Set(
  words(`alert alertdialog application article banner combobox complementary dialog document feed figure form grid group
  img listbox log main marquee menu menubar meter navigation progressbar radiogroup scrollbar search searchbox separator
  slider spinbutton tablist tabpanel textbox timer toolbar tree treegrid blockquote math note status`),
);
const RANGES = ['progressbar', 'scrollbar', 'slider', 'spinbutton', 'meter'];
const CAPTIONS: Record<string, string> = { fieldset: 'legend', figure: 'figcaption', table: 'caption', svg: 'title' };
const BUTTON_LABELS: Record<string, string> = {
  submit: 'Submit',
  reset: 'Reset',
  image: 'Submit',
  file: 'Choose File',
};

interface Walk {
  target: Element;
  visited: Set<Node>;
  /** Inside what `aria-labelledby` refers to, which is not followed a second time. */
  isReferenced?: boolean;
  /** Inside a label that is itself hidden, where hidden parts count. */
  takesHidden?: boolean;
}

/** Reads the accessibility of one state of the page. Make a new one whenever the page may have changed. */
export class Reading {
  #includesHidden: boolean;
  #pruned = new Map<Element, boolean>();

  constructor(includesHidden = false) {
    this.#includesHidden = includesHidden;
  }

  /** Whether the element is left out of the tree with all that is in it. */
  isPruned(element: Element): boolean {
    let pruned = this.#pruned.get(element);
    if (pruned === undefined) {
      const outer = flatParent(element);
      const parent = outer && isElement(outer) ? outer : null;
      const isOption = element.localName === 'option' || element.localName === 'optgroup';
      pruned =
        (parent === null ? outer === null : this.isPruned(parent)) ||
        element.getAttribute('aria-hidden') === 'true' ||
        (parent?.localName === 'details' && !parent.hasAttribute('open') && element.localName !== 'summary') ||
        (!(isOption && element.closest('select')) && computedValue(element, 'display') === 'none');
      this.#pruned.set(element, pruned);
    }
    return pruned;
  }
  isExposed(element: Element): boolean {
    if (this.#includesHidden) return true;
    const styled = (element.localName.startsWith('opt') && element.closest('select')) || element;
    if (element.localName === 'optgroup' && roleOf(styled) === 'combobox') return false;
    return !this.isPruned(element) && computedValue(styled, 'visibility') === 'visible';
  }

  nameOf(element: Element): string {
    if (NAMELESS.has(roleOf(element) ?? '')) return '';
    return collapseSpace(this.#textOf(element, { target: element, visited: new Set() }));
  }

  /** The texts that label an element, for `getByLabel`. */
  labelTextsOf(element: Element): string[] {
    const textOf = (label: Element): string =>
      collapseSpace(this.#content(label, { target: element, visited: new Set([element]), takesHidden: true }));
    const referenced = referencesOf(element).map(textOf);
    if (referenced.length > 0) return [...referenced, referenced.join(' ')];
    const stated = collapseSpace(element.getAttribute('aria-label') ?? '');
    return stated ? [stated] : labelsOf(element).map(textOf);
  }

  #textOf(element: Element, walk: Walk): string {
    if (walk.visited.has(element)) return '';
    if (element !== walk.target && !walk.takesHidden && !this.isExposed(element)) return '';
    const references = walk.isReferenced ? [] : referencesOf(element);
    const referenced = references.map((each) => this.#labelText(each, { ...walk, isReferenced: true })).join(' ');
    if (referenced.trim()) return referenced;
    walk.visited.add(element);
    const role = element === walk.target ? lenientRoleOf(element) : roleOf(element);
    const value = element === walk.target ? undefined : this.#embeddedValue(element, role ?? '', walk);
    if (value !== undefined) return value;
    const isPlain = isPresentational(element);
    const own = element.getAttribute('aria-label')?.trim() || (!isPlain && this.#nativeName(element, walk));
    if (own) return own;
    const usesContent =
      element === walk.target && !walk.isReferenced
        ? NAMED_BY_CONTENT.has(role ?? '')
        : walk.takesHidden !== undefined || !OPAQUE.has(role ?? '');
    const content = usesContent ? this.#content(element, walk) : '';
    if (content.trim()) return content;
    if (labelsOf(element).length > 0) return content;
    const placeholder =
      role === 'textbox' || element.localName === 'input' ? element.getAttribute('placeholder') : null;
    return (!isPlain && element.getAttribute('title')) || placeholder || content;
  }
  #labelText(label: Element, walk: Walk): string {
    return this.#textOf(label, { ...walk, takesHidden: !this.isExposed(label) });
  }
  #embeddedValue(element: Element, role: string, walk: Walk): string | undefined {
    const value =
      element.localName === 'input' || element.localName === 'textarea'
        ? `${Reflect.get(element, 'value')}`
        : undefined;
    if (role === 'textbox' || role === 'searchbox') return value ?? element.textContent;
    if (RANGES.includes(role)) {
      return (
        element.getAttribute('aria-valuetext') ??
        element.getAttribute('aria-valuenow') ??
        value ??
        element.getAttribute('value') ??
        ''
      );
    }
    if (role === 'menu') return '';
    if (role !== 'combobox' && role !== 'listbox') return undefined;
    const isChosen = (option: Element): boolean =>
      Reflect.get(option, 'selected') === true || option.getAttribute('aria-selected') === 'true';
    return (
      value ??
      [element, ...referencesOf(element, 'aria-owns')]
        .flatMap((owner) => descendants(owner, isChosen))
        .map((option) => this.#textOf(option, walk))
        .join(' ')
    );
  }
  #nativeName(element: Element, walk: Walk): string {
    const { localName } = element;
    const type = inputTypeOf(element) ?? '';
    const value = ['button', 'submit', 'reset'].includes(type) ? element.getAttribute('value') : null;
    if (value?.trim()) return value;
    const labels = walk.isReferenced && element !== walk.target ? [] : labelsOf(element);
    const caption =
      CAPTIONS[localName] &&
      childrenOf(element)
        .filter(isElement)
        .find((child) => child.localName === CAPTIONS[localName]);
    if (caption) return localName === 'svg' ? caption.textContent : this.#labelText(caption, walk);
    const labelled = labels.map((label) => this.#labelText(label, walk)).join(' ');
    if (labelled.trim()) return labelled;
    const alt = localName === 'img' || localName === 'area' || type === 'image' ? element.getAttribute('alt') : null;
    const title = type === 'image' && element.getAttribute('title');
    return (
      alt || title || (localName.startsWith('opt') && element.getAttribute('label')) || (BUTTON_LABELS[type] ?? '')
    );
  }
  #content(element: Element, walk: Walk): string {
    let text = generatedText(element, 'before');
    for (const child of [...flatChildren(element), ...referencesOf(element, 'aria-owns')]) {
      if (child.nodeType === TEXT_NODE) {
        text += child.textContent;
      } else if (isElement(child) && child.localName !== 'script' && child.localName !== 'style') {
        const part = this.#textOf(child, walk);
        const display = child.localName === 'br' ? 'block' : computedValue(child, 'display');
        text += display === 'inline' || display === 'none' || child.localName === 'slot' ? part : ` ${part} `;
      }
    }
    return text + generatedText(element, 'after');
  }
}

function labelsOf(control: Element): Element[] {
  return 'labels' in control ? loadModule<typeof controls>('html/forms/control.ts').findLabels(control) : [];
}

/** The text of `::before` or `::after`, or the alternative that follows a slash in its `content`. */
function generatedText(element: Element, pseudo: string): string {
  const read = (property: string): string | undefined =>
    native.computedPseudoStyle(handleOf(element), pseudo, property);
  const content = read('content');
  if (!content || read('display') === 'none' || read('visibility') === 'hidden') return '';
  let text = '';
  for (const [token, quoted, name] of content.matchAll(/url\(".*?"\)|"((?:\\.|[^"\\])*)"|attr\(([\w-]+)\)|\//g)) {
    if (token === '/') text = '';
    else if (name) text += element.getAttribute(name) ?? '';
    else text += quoted?.replace(/\\[\da-f]+ ?|\\(.)/g, (_, escaped?: string) => escaped ?? ' ') ?? '';
  }
  return read('display') === 'inline' ? text : ` ${text} `;
}

function referencesOf(element: Element, attribute = 'aria-labelledby'): Element[] {
  const ids = element.getAttribute(attribute);
  if (!ids) return [];
  const root = element.getRootNode() as { getElementById?(id: string): Element | null };
  return words(ids).flatMap((id) => root.getElementById?.(id) ?? []);
}
