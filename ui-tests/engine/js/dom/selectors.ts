/** Selector matching, done by the style engine on its copy of the tree. */

import { emulatePseudoClasses, syncPseudoClasses } from '../css/pseudo-classes';
import { syncControls } from '../forms/appearance';
import { native } from '../native';
import type { Element } from './element';
import { nodeOf, withMirror } from './mirror';
import type { Node } from './node';

function run<T>(node: Node, selector: string, match: (selector: string) => T | undefined): T {
  const given = String(selector).toWellFormed();
  const rewritten = emulatePseudoClasses(given);
  if (rewritten !== given) syncPseudoClasses();
  if (given.includes(':checked')) syncControls();
  const result = withMirror(node, () => match(rewritten));
  if (result === undefined) throw new DOMException(`"${given}" is not a valid selector`, 'SyntaxError');
  return result;
}

export function query(scope: Node, selector: string, all: boolean): Element[] {
  return run(scope, selector, (text) => {
    const found = native.query(scope._handle, text, all)?.map(nodeOf);
    // What a `<use>` draws is in the engine's tree alone.
    const own = found?.includes(null)
      ? native.query(scope._handle, text, true)!.flatMap((handle) => nodeOf(handle) ?? [])
      : found;
    return own as Element[] | undefined;
  });
}

export function matches(element: Element, selector: string): boolean {
  return run(element, selector, (text) => native.matches(element._handle, text));
}
