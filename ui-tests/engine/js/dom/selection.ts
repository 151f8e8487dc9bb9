/** `Range` and `Selection`, as boundary points only: text outside form controls cannot be selected or edited. */

import { current } from './current';
import { parseMarkup } from './markup';
import { ancestry, type Node } from './node';

export class Range {
  startContainer: Node = current.document;
  endContainer: Node = current.document;
  startOffset = 0;
  endOffset = 0;

  get collapsed(): boolean {
    return this.startContainer === this.endContainer && this.startOffset === this.endOffset;
  }
  get commonAncestorContainer(): Node | undefined {
    return ancestry(this.startContainer).find((node) => node.contains(this.endContainer));
  }
  setStart(node: Node, offset: number): void {
    [this.startContainer, this.startOffset] = [node, offset];
  }
  setEnd(node: Node, offset: number): void {
    [this.endContainer, this.endOffset] = [node, offset];
  }
  selectNodeContents(node: Node): void {
    this.setStart(node, 0);
    this.setEnd(node, node.nodeValue?.length ?? node.childNodes.length);
  }
  collapse(toStart = false): void {
    if (toStart) this.setEnd(this.startContainer, this.startOffset);
    else this.setStart(this.endContainer, this.endOffset);
  }
  createContextualFragment(html: string): Node {
    return parseMarkup(html, current.document.body);
  }
}

export class Selection {
  _range: Range | null = null;

  get rangeCount(): number {
    return this._range ? 1 : 0;
  }
  get isCollapsed(): boolean {
    return this._range?.collapsed ?? true;
  }
  get anchorNode(): Node | null {
    return this._range?.startContainer ?? null;
  }
  get anchorOffset(): number {
    return this._range?.startOffset ?? 0;
  }
  get focusNode(): Node | null {
    return this._range?.endContainer ?? null;
  }
  get focusOffset(): number {
    return this._range?.endOffset ?? 0;
  }
  getRangeAt(index: number): Range {
    if (index !== 0 || !this._range) throw new DOMException(`there is no range ${index}`, 'IndexSizeError');
    return this._range;
  }
  addRange(range: Range): void {
    this._range ??= range;
  }
  removeAllRanges(): void {
    this._range = null;
  }
  toString(): string {
    return '';
  }
}

export const selection = new Selection();
