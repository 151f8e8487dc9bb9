/** The entry of the plain host, which shows the app in an OS window and follows the real clock. */

import './main';
import { setViewport } from './cssom/media';
import { current } from './dom/current';
import { keyDown, keyUp } from './input/keyboard';
import { keyNamed } from './input/keys';
import { type Button, hasPointer, movePointer, pressButton, releaseButton, turnWheel } from './input/pointer';
import { loadPage } from './loader/page';
import { jumpTo, settle } from './view/frames';
import { clock } from './loop/tasks';
import { native } from './native';

type Input =
  | { kind: 'move'; x: number; y: number }
  | { kind: 'button'; button: Button; down: boolean }
  | { kind: 'wheel'; x: number; y: number; unit: 'pixels' | 'lines' }
  | { kind: 'key'; key: string; down: boolean }
  | { kind: 'resize'; viewport: typeof current.viewport };

const desktop = native.desktop!;
const failures: unknown[] = [];
let title = '';

function take(input: Input): void {
  if (input.kind === 'resize') return setViewport(input.viewport);
  if (input.kind === 'move') return movePointer({ x: input.x, y: input.y });
  if (input.kind === 'key') {
    const key = keyNamed(input.key);
    return key && (input.down ? keyDown : keyUp)(key);
  }
  if (!hasPointer()) return;
  if (input.kind === 'wheel') turnWheel(input, input.unit);
  else (input.down ? pressButton : releaseButton)(input.button);
}

/** Starts to load the app's `index.html`. */
export function open(viewport: string): void {
  setViewport(JSON.parse(viewport) as typeof current.viewport);
  clock.now = desktop.elapsedMs();
  loadPage().catch((error) => failures.push(error));
  settle();
}

/** Catches up with the clock and a JSON list of input, and returns how long nothing is due for. */
export function update(inputs: string): number {
  jumpTo(desktop.elapsedMs());
  for (const input of JSON.parse(inputs) as Input[]) {
    take(input);
    settle();
  }
  if (failures.length > 0) throw failures[0];
  if (current.document.title !== title) desktop.setTitle((title = current.document.title).toWellFormed());
  return jumpTo(clock.now) - desktop.elapsedMs();
}
