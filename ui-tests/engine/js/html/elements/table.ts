/** https://html.spec.whatwg.org/#tables */

import { attribute, reflect, setAttribute } from '../../dom/attributes';
import { type HTMLCollection, patchedCollection, SOURCE } from '../../dom/collections';
import { createElement } from '../../dom/create-element';
import type { Element } from '../../dom/element';
import { watch } from '../../dom/indexes';
import type { Membership, PatchedSource } from '../../dom/list-sources';
import { append, detach, preInsert } from '../../dom/mutation';
import type { Node } from '../../dom/node';
import { keptList } from '../../dom/parent-node';
import { CHILDREN_VERSION, DOCUMENT, FIRST, LAST, NEXT, PARENT, PREVIOUS } from '../../dom/slots';
import { childElements, firstChildNamed, following, htmlName, inTreeOrder } from '../../dom/tree';
import { fail, toLong, toUnsignedLong } from '../../idl/convert';
import { defineAttribute, defineInterfaces, toInterface } from '../../idl/interface';
import { parseInteger } from '../../idl/strings';
import { HTMLElement } from '../element';
import { plainInterface } from './plain';

const SECTIONS = ['thead', 'tbody', 'tfoot'];
const CELL_ALIGNMENT = 'align ch=char chOff=charoff vAlign';

const named = (parent: Node, names: string[]): Element[] =>
  childElements(parent).filter((child) => names.includes(htmlName(child)));

function lastChildNamed(parent: Node, name: string): Element | null {
  for (let child = parent[LAST]; child !== null; child = child[PREVIOUS])
    if (htmlName(child) === name) return child as Element;
  return null;
}

function childrenNamed(parent: Node, ...names: string[]): HTMLCollection {
  const has = (node: Node): boolean => node[PARENT] === parent && names.includes(htmlName(node));
  const next = (after: Element | undefined): Element | null => {
    let node = after ? after[NEXT] : parent[FIRST];
    while (node !== null && !has(node)) node = node[NEXT];
    return node as Element | null;
  };
  return keptList(parent, `children ${names}`, () =>
    patchedCollection({ next, has, compare: inTreeOrder }, () => parent[CHILDREN_VERSION]),
  );
}

/** The rows of the heads come first, and those of the feet last. */
function rankOf(row: Node): number {
  const section = htmlName(row[PARENT]);
  return section === 'thead' ? 0 : section === 'tfoot' ? 2 : 1;
}

function tableRows(table: Node): Membership {
  const isSection = (node: Node | null): boolean => node?.[PARENT] === table && SECTIONS.includes(htmlName(node));
  const has = (node: Node): boolean => htmlName(node) === 'tr' && (node[PARENT] === table || isSection(node[PARENT]));
  const next = (after: Element | undefined): Element | null => {
    let node = after ? following(after, table, false) : table[FIRST];
    for (let rank = after ? rankOf(after) : 0; rank <= 2; rank++, node = table[FIRST]) {
      for (; node !== null; node = following(node, table, isSection(node))) {
        if (has(node) && rankOf(node) === rank) return node as Element;
      }
    }
    return null;
  };
  return { next, has, compare: (a, b) => rankOf(a) - rankOf(b) || inTreeOrder(a, b) };
}

function rowsOf(table: Node): HTMLCollection {
  return keptList(table, 'rows', () => patchedCollection(tableRows(table), watch(table, ['tr', ...SECTIONS])));
}

function positionIn(list: HTMLCollection, element: Element): number {
  return (list[SOURCE] as PatchedSource).indexOf(element);
}

/** The item that a new one goes before. Appending, which is the usual case, does not look at the list. */
function insertionPoint(list: HTMLCollection, given: unknown): Element | null {
  const index = toLong(given);
  if (index < -1 || (index > 0 && index > list.length)) fail('IndexSizeError', `there is no position ${index}`);
  return index === -1 ? null : list.item(index);
}

function deleteItem(list: HTMLCollection, given: unknown): void {
  const index = toLong(given);
  if (index < -1 || index >= list.length) fail('IndexSizeError', `there is no position ${index}`);
  const item = list[SOURCE].all().at(index);
  if (item) detach(item);
}

function placeOf(table: Node, part: string): Node | null {
  if (part === 'caption') return table[FIRST];
  if (part === 'tfoot') return null;
  return childElements(table).find((child) => !['caption', 'colgroup'].includes(htmlName(child))) ?? null;
}

function createPart(table: Node, part: string): Element {
  return firstChildNamed(table, part) ?? preInsert(createElement(table[DOCUMENT], part), table, placeOf(table, part));
}

function deletePart(table: Node, part: string): void {
  const found = firstChildNamed(table, part);
  if (found) detach(found);
}

export class HTMLTableElement extends HTMLElement {
  get rows(): HTMLCollection {
    return rowsOf(this);
  }
  get tBodies(): HTMLCollection {
    return childrenNamed(this, 'tbody');
  }
  createCaption(): Element {
    return createPart(this, 'caption');
  }
  deleteCaption(): void {
    deletePart(this, 'caption');
  }
  createTHead(): Element {
    return createPart(this, 'thead');
  }
  deleteTHead(): void {
    deletePart(this, 'thead');
  }
  createTFoot(): Element {
    return createPart(this, 'tfoot');
  }
  deleteTFoot(): void {
    deletePart(this, 'tfoot');
  }
  createTBody(): Element {
    return preInsert(createElement(this[DOCUMENT], 'tbody'), this, lastChildNamed(this, 'tbody')?.[NEXT] ?? null);
  }
  insertRow(index = -1): Element {
    const [before, row] = [insertionPoint(rowsOf(this), index), createElement(this[DOCUMENT], 'tr')];
    if (before) return preInsert(row, before[PARENT]!, before);
    const parts = [['thead'], ['tbody', 'tr'], ['tfoot']].flatMap((names) => named(this, names));
    const last = parts.findLast((part) => htmlName(part) === 'tr' || lastChildNamed(part, 'tr'));
    return append(htmlName(last) === 'tr' ? this : (last ?? lastChildNamed(this, 'tbody') ?? this.createTBody()), row);
  }
  deleteRow(index: number): void {
    deleteItem(rowsOf(this), index);
  }
}

export class HTMLTableSectionElement extends HTMLElement {
  get rows(): HTMLCollection {
    return childrenNamed(this, 'tr');
  }
  insertRow(index = -1): Element {
    return preInsert(createElement(this[DOCUMENT], 'tr'), this, insertionPoint(this.rows, index));
  }
  deleteRow(index: number): void {
    deleteItem(this.rows, index);
  }
}

export class HTMLTableRowElement extends HTMLElement {
  get rowIndex(): number {
    const table = SECTIONS.includes(htmlName(this[PARENT])) ? this[PARENT]![PARENT] : this[PARENT];
    return htmlName(table) === 'table' ? positionIn(rowsOf(table!), this) : -1;
  }
  get sectionRowIndex(): number {
    const parent = this[PARENT]!;
    return SECTIONS.includes(htmlName(parent)) ? positionIn(childrenNamed(parent, 'tr'), this) : this.rowIndex;
  }
  get cells(): HTMLCollection {
    return childrenNamed(this, 'td', 'th');
  }
  insertCell(index = -1): Element {
    return preInsert(createElement(this[DOCUMENT], 'td'), this, insertionPoint(this.cells, index));
  }
  deleteCell(index: number): void {
    deleteItem(this.cells, index);
  }
}

export class HTMLTableCellElement extends HTMLElement {
  get cellIndex(): number {
    return htmlName(this[PARENT]) === 'tr' ? positionIn(childrenNamed(this[PARENT]!, 'td', 'th'), this) : -1;
  }
}

defineInterfaces(HTMLTableElement, HTMLTableSectionElement, HTMLTableRowElement, HTMLTableCellElement);
reflect(HTMLTableElement, {
  strings: 'align border frame rules summary width',
  emptied: 'bgColor cellPadding cellSpacing',
});
reflect(HTMLTableSectionElement, { strings: CELL_ALIGNMENT });
reflect(HTMLTableRowElement, { strings: CELL_ALIGNMENT, emptied: 'bgColor' });
reflect(
  HTMLTableCellElement,
  { strings: `${CELL_ALIGNMENT} headers abbr axis height width`, emptied: 'bgColor', booleans: 'noWrap' },
  { scope: { values: 'row col rowgroup colgroup' } },
);

for (const property of ['caption', 'tHead', 'tFoot']) {
  const part = property.toLowerCase();
  defineAttribute(
    HTMLTableElement,
    property,
    function () {
      return firstChildNamed(this, part);
    },
    function (value: unknown) {
      const type = part === 'caption' ? plainInterface('TableCaption') : HTMLTableSectionElement;
      const element = value === null || value === undefined ? null : toInterface<Element>(value, type);
      if (element && htmlName(element) !== part) fail('HierarchyRequestError', `the element is not a <${part}>`);
      deletePart(this, part);
      if (element) preInsert(element, this, placeOf(this, part));
    },
  );
}

for (const [property, min, max] of [['colSpan', 1, 1000] as const, ['rowSpan', 0, 65534] as const]) {
  const name = property.toLowerCase();
  defineAttribute(
    HTMLTableCellElement,
    property,
    function () {
      const stated = parseInteger(attribute(this, name)) ?? -1;
      return stated < 0 ? 1 : Math.min(Math.max(stated, min), max);
    },
    function (value: unknown) {
      setAttribute(this, name, `${toLong(value) < 0 ? 1 : toUnsignedLong(value)}`);
    },
  );
}
