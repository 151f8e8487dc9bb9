/** Stands for `/@vite/client`, through which the modules that Vite compiles add their style sheets. */

import { native } from '../native';
import { addImportedSheet } from './scripts';

export function updateStyle(_id: string, css: string): void {
  // Vite has made each URL in it absolute.
  addImportedSheet(css, `http://localhost${native.base}`);
}

/** Only hot reloading would call this. */
export function removeStyle(): void {}
