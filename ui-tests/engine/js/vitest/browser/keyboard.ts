/** The text of `userEvent.keyboard` and `userEvent.type`: `abc{Enter}`, `{Shift>}A{/Shift}`, `[KeyA]`, `{a>3/}`. */

import { input } from '../../automation/gestures';
import { current } from '../../dom/current';
import { keyDown, keyUp } from '../../input/keyboard';
import { type Key, keyNamed } from '../../input/keys';

interface Stroke {
  name: string;
  /** How many times the key goes down: none for `{/a}`. */
  presses: number;
  releases: boolean;
}

const TOKEN = /\{\{|\[\[|[{[](\/?)(\\.|[^>/}\]]+|[>/])(?:(>)(\d*))?(\/?)[}\]]|./gsu;
const ALIASES: Record<string, string> = { ControlOrMeta: 'Control', '\n': 'Enter', '\t': 'Tab', OSLeft: 'Meta' };

export function parseStrokes(text: string): Stroke[] {
  return [...text.matchAll(TOKEN)].map(([token, lifts, name, holds, count, ends]) => {
    if (token === '{' || token === '[')
      throw new Error(`Expected a key descriptor in "${text}"; write ${token}${token} for the character`);
    if (name === undefined) return { name: [...token][0], presses: 1, releases: true };
    const presses = lifts ? 0 : Number(count || 1);
    return { name: name.replace(/^\\(?=.)/su, ''), presses, releases: !holds || Boolean(ends) };
  });
}

/** By its name in any case, or by its code. */
function keyOf(name: string): Key {
  const byCode = /^(?:Key([A-Z])|Digit(\d)|(Shift|Control|Alt|Meta)(?:Left|Right))$/.exec(name);
  const plain = ALIASES[name] ?? byCode?.[1]?.toLowerCase() ?? byCode?.[2] ?? byCode?.[3] ?? name;
  const capitalized = plain.toLowerCase().replace(/^.|(?<=^arrow|^page)./g, (letter) => letter.toUpperCase());
  const key = keyNamed(plain) ?? keyNamed(capitalized);
  if (!key) throw new Error(`"${name}" is no key that this host has`);
  return key;
}

export function selectAll(): void {
  const focused = current.document.activeElement as unknown as { select?(): void } | null;
  focused?.select?.();
}

export function release(held: Iterable<string>): void {
  for (const name of held) input(() => keyUp(keyOf(name)));
}

/** Gives the keys that are still down. */
export function typeStrokes(text: string, down: string[]): string[] {
  const held = new Set(down);
  for (const { name, presses, releases } of parseStrokes(text)) {
    if (name === 'selectall') {
      input(selectAll);
      continue;
    }
    const key = keyOf(name);
    if (held.delete(key.key)) release([key.key]);
    for (let press = 0; press < presses; press++) input(() => keyDown(key));
    if (presses === 0) continue;
    if (releases) input(() => keyUp(key));
    else held.add(key.key);
  }
  return [...held];
}
