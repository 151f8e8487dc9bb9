/** `<use>`. The engine draws each `<svg>` from its own markup alone, so it is given a copy of what lies outside that. */

import { type Handle, native } from "../native";
import { URL } from "../web/url";
import { current } from "./current";
import { type Element, SVGElement } from "./element";
import { parseMarkup } from "./markup";
import { rebuild } from "./mirror";
import { childrenOf, descendants, type Node } from "./node";

const sprites = new Map<string, Node>();

function spriteAt(url: string): Node {
  if (!sprites.has(url)) sprites.set(url, parseMarkup(native.readText(url) ?? "", current.document.body));
  return sprites.get(url)!;
}

const isReference = (name: string): boolean => name === "href" || name === "xlink:href";

/** These nodes exist in the engine alone, and go when their parent does. */
function copyInto(parent: Handle, node: Node): void {
  const copy = node instanceof SVGUseElement ? SVGElement.prototype._createMirror.call(node, parent) : node._createMirror(parent);
  for (const child of childrenOf(node)) copyInto(copy, child);
}

export class SVGUseElement extends SVGElement {
  get _outsideTarget(): Element | undefined {
    const [file, id] = (this.getAttribute("href") ?? this.getAttribute("xlink:href") ?? "").split("#");
    const url = file && URL.parse(file, current.href)?.href;
    const [target] = descendants(url ? spriteAt(url) : this.getRootNode(), (element) => element.id === id);
    return target && !this.ownerSVGElement?.contains(target) ? target : undefined;
  }

  override _mirrorValue(name: string, value: string): string {
    return isReference(name) ? value.slice(Math.max(value.indexOf("#"), 0)) : value;
  }
  override _createMirror(parent: Handle): Handle {
    const [handle, target] = [super._createMirror(parent), this._outsideTarget];
    if (target) copyInto(handle, target);
    return handle;
  }
  override _attributeChanged(name: string): void {
    if (isReference(name)) rebuild(this);
  }
}
