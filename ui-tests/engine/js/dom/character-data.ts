/** The nodes that have no children: https://dom.spec.whatwg.org/#interface-characterdata */

import { toStringOrEmpty, toUnsignedLong } from '../idl/convert';
import { allocate, defineInterfaces, defineSlots, illegalConstructor, include, INTERNAL } from '../idl/interface';
import { ChildNode, ElementSiblings, markUnscopable } from './child-node';
import type { Document } from './document';
import type { Element } from './element';
import { openAssignedSlot } from './flat-tree';
import { initNode, Node } from './node';
import { COPY, DATA, DOCUMENT, FIRST, LAST, NEXT, PARENT, PREVIOUS, SCOPE, TYPE } from './slots';
import { checkOffset, replaceData, setData, splitText } from './text';
import { CDATA_SECTION_NODE, COMMENT_NODE, DOCUMENT_TYPE_NODE, isText, PROCESSING_INSTRUCTION_NODE } from './tree';
import { TEXT_NODE } from './tree';

const NAMES = Symbol('names');

export interface CharacterData extends ChildNode, ElementSiblings {}
export abstract class CharacterData extends Node {
  declare [DATA]: string;

  get data(): string {
    return this[DATA];
  }
  set data(value: string) {
    setData(this, toStringOrEmpty(value));
  }
  get length(): number {
    return this[DATA].length;
  }
  substringData(offset: number, count: number): string {
    const start = toUnsignedLong(offset);
    checkOffset(start, this[DATA].length);
    return this[DATA].slice(start, start + toUnsignedLong(count));
  }
  appendData(data: string): void {
    replaceData(this, this[DATA].length, 0, `${data}`);
  }
  insertData(offset: number, data: string): void {
    replaceData(this, toUnsignedLong(offset), 0, `${data}`);
  }
  deleteData(offset: number, count: number): void {
    replaceData(this, toUnsignedLong(offset), toUnsignedLong(count), '');
  }
  replaceData(offset: number, count: number, data: string): void {
    replaceData(this, toUnsignedLong(offset), toUnsignedLong(count), `${data}`);
  }
}

export function createData<T extends CharacterData>(type: { prototype: T }, document: Document, data: string): T {
  const { prototype } = type;
  return {
    __proto__: prototype,
    [TYPE]: prototype[TYPE],
    [DOCUMENT]: document,
    [PARENT]: null,
    [FIRST]: null,
    [PREVIOUS]: null,
    [NEXT]: null,
    [SCOPE]: null,
    [DATA]: data,
  } as unknown as T;
}

export class Text extends CharacterData {
  constructor(data = '') {
    super(INTERNAL);
    this[DATA] = `${data}`;
  }
  splitText(offset: number): Text {
    return splitText(this, toUnsignedLong(offset));
  }
  get wholeText(): string {
    let text = this[DATA];
    for (let node = this[PREVIOUS]; node && isText(node); node = node[PREVIOUS]) text = node[DATA] + text;
    for (let node = this[NEXT]; node && isText(node); node = node[NEXT]) text += node[DATA];
    return text;
  }
  get assignedSlot(): Element | null {
    return openAssignedSlot(this);
  }
  override [COPY](document: Document): Node {
    return createData(this[TYPE] === TEXT_NODE ? Text : CDATASection, document, this[DATA]);
  }
}

export class CDATASection extends Text {
  constructor() {
    super(illegalConstructor());
  }
}

export class Comment extends CharacterData {
  constructor(data = '') {
    super(INTERNAL);
    this[DATA] = `${data}`;
  }
  override [COPY](document: Document): Node {
    return createData(Comment, document, this[DATA]);
  }
}

export class ProcessingInstruction extends CharacterData {
  declare [NAMES]: string;

  get target(): string {
    return this[NAMES];
  }
  override [COPY](document: Document): Node {
    return createInstruction(document, this[NAMES], this[DATA]);
  }
}

export function createInstruction(document: Document, target: string, data: string): ProcessingInstruction {
  const node = createData(ProcessingInstruction, document, data);
  node[NAMES] = target;
  return node;
}

export interface DocumentType extends ChildNode {}
export class DocumentType extends Node {
  declare [NAMES]: { name: string; publicId: string; systemId: string };

  get name(): string {
    return this[NAMES].name;
  }
  get publicId(): string {
    return this[NAMES].publicId;
  }
  get systemId(): string {
    return this[NAMES].systemId;
  }
  override [COPY](document: Document): Node {
    return createDoctype(document, this.name, this.publicId, this.systemId);
  }
}

export function createDoctype(document: Document, name: string, publicId: string, systemId: string): DocumentType {
  const node = initNode(allocate(DocumentType), document);
  node[NAMES] = { name, publicId, systemId };
  return node;
}

defineInterfaces(CharacterData, Text, CDATASection, Comment, ProcessingInstruction, DocumentType);
include(ChildNode, CharacterData, DocumentType);
include(ElementSiblings, CharacterData);
markUnscopable('before after replaceWith remove', CharacterData, DocumentType);
defineSlots(CharacterData, { [LAST]: null });
defineSlots(Text, { [TYPE]: TEXT_NODE });
defineSlots(CDATASection, { [TYPE]: CDATA_SECTION_NODE });
defineSlots(Comment, { [TYPE]: COMMENT_NODE });
defineSlots(ProcessingInstruction, { [TYPE]: PROCESSING_INSTRUCTION_NODE });
defineSlots(DocumentType, { [TYPE]: DOCUMENT_TYPE_NODE });
