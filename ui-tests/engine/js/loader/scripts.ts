/** Runs `<script>` elements, and the style sheets that modules import. */

import { current } from '../dom/current';
import type { HTMLScriptElement, HTMLStyleElement } from '../dom/resource-elements';
import { native } from '../native';

const CLASSIC = ['', 'text/javascript', 'application/javascript'];

export async function runScript(script: HTMLScriptElement): Promise<void> {
  const { src, type } = script;
  if (type === 'module') return void (await import(src || native.defineModule(script.textContent)));
  if (!CLASSIC.includes(type) || script.hasAttribute('nomodule')) return;
  const source = src ? native.readText(src) : script.textContent;
  if (source === undefined) throw new Error(`cannot load the script ${src}: it is not one of the app's files`);
  (0, eval)(source);
}

/** What importing a `.css` file does. */
export function addImportedSheet(text: string, baseUrl: string): void {
  const style = current.document.createElement('style') as HTMLStyleElement;
  style._baseUrl = baseUrl;
  style.textContent = text;
  current.document.head.appendChild(style);
}
