/** `<use>`. The engine follows references within the page, and is given a copy of what lies in another file. */

import { current } from '../dom/current';
import type { Element } from '../dom/element';
import { SVG, XLINK } from '../dom/names';
import type { Node } from '../dom/node';
import { childrenOf, descendants } from '../dom/tree';
import { parseFragment } from '../html/parsing/build';
import { parseHref } from '../html/urls';
import { type Handle, NONE, native } from '../native';
import { createCopy, HANDLE, mirrorAttribute } from './mirror';

/** Each file's elements by id. */
const sprites = new Map<string, Map<string, Element>>();
/** They wait for the next layout, by when they have a copy and all their attributes. */
const waiting = new Set<Element>();

export function useCopied(use: Element): void {
  if (use.namespaceURI === SVG) waiting.add(use);
}

function spriteAt(url: string): Map<string, Element> {
  if (!sprites.has(url)) {
    const elements = descendants(parseFragment(native.readText(url) ?? '', current.document.createElement('template')));
    sprites.set(url, new Map(elements.map((element) => [element.id, element])));
  }
  return sprites.get(url)!;
}

function targetOf(use: Element): Element | undefined {
  const stated = use.getAttribute('href') ?? use.getAttributeNS(XLINK, 'href') ?? use.getAttribute('xlink:href');
  const [file, id = ''] = (stated ?? '').split('#');
  const url = file && parseHref(file, current.href);
  return url ? spriteAt(url).get(id) : undefined;
}

/** These nodes exist in the engine alone, and go when their parent does. */
function copyInto(parent: Handle, node: Node): Handle {
  const copy = createCopy(node, parent);
  for (const child of childrenOf(node)) copyInto(copy, child);
  return copy;
}

export function syncUses(): void {
  for (const use of waiting) {
    const target = use[HANDLE] !== NONE && targetOf(use);
    if (!target) continue;
    if (!use.hasChildNodes()) native.dropChildren(use[HANDLE]);
    native.setAttribute(copyInto(use[HANDLE], target), 'id', `tt-use-${use[HANDLE]}`);
    mirrorAttribute(use, 'href', `#tt-use-${use[HANDLE]}`);
  }
  waiting.clear();
}
