/** `<use>`. The engine draws each `<svg>` from its own markup alone, so it is given a copy of what lies outside that. */

import { beforeLayout } from '../layout/flush';
import { type Handle, native } from '../native';
import { URL } from '../web/url';
import { current } from './current';
import { type Element, SVGElement } from './element';
import { parseMarkup } from './markup';
import { mirrorAttribute, rebuild } from './mirror';
import { childrenOf, descendants, type Node } from './node';

/** Each file's elements by id. */
const sprites = new Map<string, Map<string, Element>>();
/** They wait for the next layout, as their target may come later in the page. */
const waiting = new Set<SVGUseElement>();

export class SVGUseElement extends SVGElement {
  override _connected(): void {
    waiting.add(this);
  }
  override _attributeChanged(name: string): void {
    if (name === 'href' || name === 'xlink:href') rebuild(this);
  }
}

function spriteAt(url: string): Map<string, Element> {
  if (!sprites.has(url)) {
    const elements = descendants(parseMarkup(native.readText(url) ?? '', current.document.body));
    sprites.set(url, new Map(elements.map((element) => [element.id, element])));
  }
  return sprites.get(url)!;
}

function targetOf(use: Element): Element | null | undefined {
  const [file, id = ''] = (use.getAttribute('href') ?? use.getAttribute('xlink:href') ?? '').split('#');
  const url = file && URL.parse(file, current.href)?.href;
  return url ? spriteAt(url).get(id) : current.document.getElementById(id);
}

/** These nodes exist in the engine alone, and go when their parent does. */
function copyInto(parent: Handle, node: Node): Handle {
  const copy = node._createMirror(parent);
  for (const child of childrenOf(node)) copyInto(copy, child);
  return copy;
}

beforeLayout.push(() => {
  for (const use of waiting) {
    const target = use.isConnected && targetOf(use);
    if (!target || use.ownerSVGElement?.contains(target)) continue;
    native.setAttribute(copyInto(use._handle, target), 'id', `tt-use-${use._handle}`);
    mirrorAttribute(use, 'href', `#tt-use-${use._handle}`);
  }
  waiting.clear();
});
