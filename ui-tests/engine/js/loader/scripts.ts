/** The style sheets that modules import. */

import { createElement } from '../dom/create-element';
import { current } from '../dom/current';
import { append, replaceAllWithText } from '../dom/mutation';
import { IMPORTED_FROM } from '../html/elements/sheets';

/** What importing a `.css` file does. */
export function addImportedSheet(text: string, baseUrl: string): void {
  const style = Object.assign(createElement(current.document, 'style'), { [IMPORTED_FROM]: baseUrl });
  replaceAllWithText(style, text);
  append(current.document.head, style);
}
