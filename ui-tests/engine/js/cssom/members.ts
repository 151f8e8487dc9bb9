/** What the CSSOM adds to elements, documents and shadow roots. */

import { Element } from '../dom/element';
import { Node } from '../dom/node';
import { loadModule } from '../idl/lazy';
import type * as declarations from './declaration';
import type * as sheets from './sheet';

const STYLE = Symbol('style');
const LIST = Symbol('style sheets');
const ADOPTED_LIST = Symbol('adopted list');

const sheet = (): typeof sheets => loadModule('cssom/sheet.ts');

export abstract class InlineStyle extends Element {
  declare [STYLE]?: declarations.CSSStyleDeclaration;

  get style(): declarations.CSSStyleDeclaration {
    return (this[STYLE] ??= loadModule<typeof declarations>('cssom/declaration.ts').inlineStyle(this));
  }
  set style(text: unknown) {
    this.style.cssText = text as string;
  }
}

export abstract class SheetLists extends Node {
  declare [LIST]?: sheets.StyleSheetList;
  declare [ADOPTED_LIST]?: sheets.CSSStyleSheet[];

  get styleSheets(): sheets.StyleSheetList {
    return (this[LIST] ??= sheet().createSheetList(this));
  }
  get adoptedStyleSheets(): sheets.CSSStyleSheet[] {
    return (this[ADOPTED_LIST] ??= sheet().createAdoptedList(this));
  }
  set adoptedStyleSheets(given: unknown) {
    sheet().replaceAdopted(this, this.adoptedStyleSheets, given);
  }
}
