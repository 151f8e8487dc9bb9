/** The mouse: hit testing, hover, buttons and the wheel, with events in the order that Chromium sends them. */

import { current } from '../dom/current';
import type { Element } from '../dom/element';
import { fire } from '../dom/event-target';
import { MouseEvent, PointerEvent, WheelEvent } from '../dom/events';
import { flatAncestry } from '../dom/flat-tree';
import { htmlName } from '../dom/tree';
import { editingHost } from '../html/editable';
import { focusableArea, focusedElement, focusState, isInert, moveFocus } from '../html/focus';
import { inputType, isDisabled, isTextField } from '../html/forms/kinds';
import type * as popovers from '../html/popover';
import { setState, states } from '../html/states';
import { loadModule } from '../idl/lazy';
import { clock } from '../loop/tasks';
import { layoutState } from '../view/flush';
import { elementAt } from '../view/geometry';
import { scrollFrom, type Vector } from '../view/scroll';
import { capture } from './capture';
import type * as controls from './controls';
import type * as drags from './drag';
import type * as richEditing from './rich-editing';
import { modifiers } from './keyboard';

export type Button = 'left' | 'middle' | 'right';
type Init = NonNullable<ConstructorParameters<typeof PointerEvent>[1]>;

const BUTTONS = { left: { button: 0, bit: 1 }, middle: { button: 1, bit: 4 }, right: { button: 2, bit: 2 } };
const DOUBLE_CLICK = { ms: 500, pixels: 4 };
const LINE_PIXELS = 40;
const DRAG_PIXELS = 3;

let position: Vector | null = null;
let buttons = 0;
/** The hovered element and its ancestors, innermost first. */
let hovered: Element[] = [];
let hoverGeneration = -1;
let pressed: Element[] = [];
/** Set when the app cancelled `pointerdown`, which stops the mouse events until the button is released. */
let muted = false;
/** What a move would start to drag, and the drag once it has begun. */
let draggable: Element | undefined;
let drag: drags.Drag | undefined;
let lastPress = { at: -Infinity, x: 0, y: 0, button: 'left', count: 0 };

const control = (): typeof controls => loadModule('input/controls.ts');

function describe(extra: Init): Init {
  const { x, y } = position!;
  return {
    bubbles: true,
    cancelable: true,
    composed: true,
    view: current.window,
    buttons,
    ...modifiers,
    clientX: x,
    clientY: y,
    screenX: x,
    screenY: y,
    pointerId: 1,
    pointerType: 'mouse',
    isPrimary: true,
    pressure: buttons ? 0.5 : 0,
    ...extra,
  };
}

function isBlocked(target: Element): boolean {
  return flatAncestry(target).some((element) => isDisabled(element) && htmlName(element) !== 'fieldset');
}

function firePointer(target: Element, type: string, extra: Init = {}): boolean {
  return fire(target, new PointerEvent(type, describe({ button: -1, ...extra })));
}

function fireMouse(target: Element, type: string, extra: Init = {}): boolean {
  return fire(target, new MouseEvent(type, describe(extra)));
}

function markPath(before: Element[], after: Element[], state: 'hover' | 'active'): void {
  for (const element of before) if (!after.includes(element)) setState(element, state, false);
  for (const element of after) if (!before.includes(element)) setState(element, state, true);
}

/** With no target the pointer has left the page. `between` runs after the pointer events, before the mouse events. */
function hover(target: Element | null, between = (): void => {}): void {
  if (target === (hovered[0] ?? null)) return between();
  const [before, after] = [hovered.filter((element) => element.isConnected), flatAncestry(target)];
  const from = hovered[0]?.isConnected ? hovered[0] : null;
  hovered = after;
  markPath(before, after, 'hover');
  const left = before.filter((element) => !after.includes(element));
  const entered = after.filter((element) => !before.includes(element)).reverse();
  const boundary = { bubbles: false, cancelable: false, composed: false };
  for (const [kind, send, Kind] of [
    ['pointer', firePointer, PointerEvent],
    ['mouse', fireMouse, MouseEvent],
  ] as const) {
    const cross = (type: string): boolean =>
      fire(current.document, new Kind(type, describe({ ...boundary, button: kind === 'pointer' ? -1 : 0 })));
    if (from) send(from, `${kind}out`, { relatedTarget: target });
    for (const element of left) send(element, `${kind}leave`, { ...boundary, relatedTarget: target });
    if (target) send(target, `${kind}over`, { relatedTarget: from });
    if (!target || before.length === 0) cross(target ? `${kind}enter` : `${kind}leave`);
    for (const element of entered) send(element, `${kind}enter`, { ...boundary, relatedTarget: from });
    if (kind === 'pointer') between();
  }
}

function applyCapture(button = -1): void {
  const [held, wanted] = [capture.held, capture.wanted?.isConnected ? capture.wanted : null];
  if (held === wanted) return;
  capture.held = capture.wanted = wanted;
  const lost = held && new PointerEvent('lostpointercapture', describe({ button, cancelable: false }));
  if (lost) fire(held.isConnected ? held : current.document, lost);
  if (wanted) hover(wanted, () => void firePointer(wanted, 'gotpointercapture', { cancelable: false }));
}

/** Inert content leaves pointer input to the page behind. */
function receiverOf(hit: Element | null): Element {
  return hit && !isInert(hit) ? hit : current.document.documentElement;
}

/** The element that takes pointer input at a point. */
export function receiverAt({ x, y }: Vector): Element {
  return receiverOf(elementAt(x, y));
}

/** Whether the pointer has been anywhere yet. */
export function hasPointer(): boolean {
  return position !== null;
}

function retarget(): Element {
  applyCapture();
  const target = capture.held ?? receiverAt(position!);
  hover(target);
  return target;
}

export function isHoverStale(): boolean {
  return position !== null && !drag && hoverGeneration !== layoutState.generation;
}

/** Follows content that has moved under a pointer that has not. */
export function refreshHover(): void {
  if (!isHoverStale()) return;
  hoverGeneration = layoutState.generation;
  applyCapture();
  if (capture.held) return hover(capture.held);
  const hit = elementAt(position!.x, position!.y);
  hover(hit && receiverOf(hit));
}

function dragRange(target: Element | undefined): void {
  if (target && inputType(target) === 'range') control().dragRange(target, position!.x);
}

/** A drag takes the pointer from the page, which hears no more of it until the button is released. */
function startDrag(): void {
  const source = draggable!;
  draggable = undefined;
  const { Drag } = loadModule<typeof drags>('input/drag.ts');
  const started = new Drag(source, () => describe({}));
  if (!started.start()) return;
  drag = started;
  firePointer(hovered[0] ?? source, 'pointercancel', { cancelable: false });
  capture.wanted = null;
  applyCapture();
}

function endDrag(ended: drags.Drag): void {
  drag = undefined;
  buttons = 0;
  muted = capture.allowed = false;
  markPath(pressed, (pressed = []), 'active');
  ended.end();
  hoverGeneration = -1;
}

export function movePointer(to: Vector): void {
  const movement = { movementX: to.x - (position ?? to).x, movementY: to.y - (position ?? to).y };
  position = to;
  if (drag) return drag.moveOver(receiverAt(to));
  const target = retarget();
  firePointer(target, 'pointermove', movement);
  if (!muted) fireMouse(target, 'mousemove', movement);
  if (buttons & BUTTONS.left.bit) dragRange(pressed[0]);
  if (draggable?.isConnected && Math.hypot(to.x - lastPress.x, to.y - lastPress.y) > DRAG_PIXELS) startDrag();
}

function countPress(name: Button): number {
  const { x, y } = position!;
  const near = Math.hypot(x - lastPress.x, y - lastPress.y) <= DOUBLE_CLICK.pixels;
  const again = near && name === lastPress.button && clock.now - lastPress.at <= DOUBLE_CLICK.ms;
  lastPress = { at: clock.now, x, y, button: name, count: again ? lastPress.count + 1 : 1 };
  return lastPress.count;
}

/** Makes the next press a first click, however soon it comes. */
export function endClickSeries(): void {
  lastPress.at = -Infinity;
}

function focusFrom(target: Element, clicks: number): void {
  const around = flatAncestry(target).find(focusableArea);
  const [next, editor] = [around ? focusableArea(around) : null, editingHost(target)];
  focusState.startingPoint = target;
  if (next && isTextField(next)) control().clickInField(next, clicks);
  else if (editor) loadModule<typeof richEditing>('input/rich-editing.ts').clickIn(editor, target, clicks);
  if (next && next !== focusedElement()) focusState.byMouse = true;
  moveFocus(next);
}

export function pressButton(name: Button): void {
  const { button, bit } = BUTTONS[name];
  const target = retarget();
  const detail = countPress(name);
  buttons |= bit;
  capture.allowed = true;
  focusState.fromKeyboard = false;
  markPath(pressed, (pressed = flatAncestry(target)), 'active');
  muted = !firePointer(target, 'pointerdown', { button });
  if (!muted && !isBlocked(target) && fireMouse(target, 'mousedown', { button, detail, which: button + 1 })) {
    focusFrom(target, detail);
    if (name === 'left') dragRange(target);
    if (name === 'left' && htmlName(target) !== 'input' && !isTextField(target)) {
      draggable = pressed.find((element) => Reflect.get(element, 'draggable') === true);
    }
  }
  if (name === 'right') firePointer(target, 'contextmenu', { button });
}

export function releaseButton(name: Button): void {
  draggable = undefined;
  if (drag) return endDrag(drag);
  const { button, bit } = BUTTONS[name];
  const target = retarget();
  const [down, captured, init] = [pressed, capture.held, { button, detail: lastPress.count, which: button + 1 }];
  buttons &= ~bit;
  markPath(down, (pressed = []), 'active');
  const path = flatAncestry(target);
  firePointer(target, 'pointerup', { button });
  const remaining = path.find((element) => element.isConnected);
  if (remaining && !muted && !isBlocked(remaining)) fireMouse(remaining, 'mouseup', init);
  if (name === 'left' && target === down[0] && htmlName(target) === 'option') control().clickOption(target, modifiers);
  muted = capture.allowed = false;
  capture.wanted = null;
  applyCapture(button);
  if (down[0] && inputType(down[0]) === 'range') control().commit(down[0]);
  if (down[0] && states['popover-open'].size > 0)
    loadModule<typeof popovers>('html/popover.ts').lightDismiss(down[0], target);
  const clicked =
    captured ?? (down[0]?.isConnected ? down.find((element) => flatAncestry(target).includes(element)) : undefined);
  if (!clicked?.isConnected || isBlocked(clicked)) return;
  firePointer(clicked, name === 'left' ? 'click' : 'auxclick', init);
  if (name === 'left' && init.detail === 2) fireMouse(clicked, 'dblclick', init);
}

export function turnWheel(delta: Vector, unit: 'pixels' | 'lines'): void {
  const target = retarget();
  const lines = unit === 'lines';
  const init = { ...describe({}), deltaX: delta.x, deltaY: delta.y, deltaMode: Number(lines) };
  const factor = lines ? LINE_PIXELS : 1;
  if (fire(target, new WheelEvent('wheel', init))) scrollFrom(target, { x: delta.x * factor, y: delta.y * factor });
}
