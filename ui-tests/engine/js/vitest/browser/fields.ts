/** What the browser mode's commands do to form controls. */

import type { Element } from '../../dom/element';
import { insertText, selectContents } from '../../input/editing';

export { chooseFiles } from '../../html/forms/files';
export { pickOptions } from '../../html/forms/select';

export function fill(field: Element, text: string): void {
  selectContents(field);
  insertText(field, text);
}
