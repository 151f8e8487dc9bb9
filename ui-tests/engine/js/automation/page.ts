/**
 * All that a script does to a page. Every page has a realm of its own, with its own copy of the host, and this module is
 * the entry of each one after the first. The script stays in the first, and reaches the current page through `pages.ts`.
 */

import '../main';
import './recorder';
import type { TestDefinition } from '../../types/test';
import { current } from '../dom/current';
import { Event, fire } from '../dom/event-target';
import { loadModule } from '../idl/lazy';
import { finishLoading, loadPage } from '../loader/page';
import { native } from '../native';
import { flushLayout } from '../view/flush';
import type * as responses from '../web/fetch/response';
import type * as history from '../web/history';
import type { Answer } from '../web/tab';
import type * as tree from './accessibility-tree';
import type * as controls from './controls';
import type * as roles from './role-queries';

export { setViewport } from '../cssom/media';
export { current } from '../dom/current';
export { focusedElement } from '../html/focus';
export { collapseSpace, renderedText } from '../view/rendered-text';
export { keyNamed } from '../input/keys';
export { movePointer, receiverAt, turnWheel } from '../input/pointer';
export { flushLayout, layoutState } from '../view/flush';
export { boundingRect, isShown } from '../view/geometry';
export { fling, scrollIntoView } from '../view/scroll';
export { checkpoint, describeUncaught, uncaught } from '../loop/callbacks';
export { advanceTo, settle, step } from '../view/frames';
export { clock, nextDue, queueTask, runDueTasks } from '../loop/tasks';
export { pointOn } from './actionable';
export { describeElement, describeTexts, isInView } from './descriptions';
export { click, drag, holding, input, press, tap } from './gestures';
export { byAttribute, byAttributeText, byText, hasText, showsText } from './queries';

export function toAnswer(response: unknown): Answer {
  return loadModule<typeof responses>('web/fetch/response.ts').toAnswer(response as responses.Response);
}

export const loadControls = (): typeof controls => loadModule('automation/controls.ts');
export const loadRoles = (): typeof roles => loadModule('automation/role-queries.ts');
export const loadHistory = (): typeof history => loadModule('web/history.ts');

export function accessibilityTree(): string {
  return loadModule<typeof tree>('automation/accessibility-tree.ts').accessibilityTree(current.document.body);
}

export function importScript(script: string): Promise<{ default?: unknown }> {
  return import(script);
}

/** The HTML file for the page's address: that file, the folder's `index.html`, or else the app's. */
function htmlFile(): string | undefined {
  const path = current.href.split(/[?#]/, 1)[0];
  const candidates = /\.html?$/.test(path) ? [path] : path.endsWith('/') ? [`${path}index.html`] : [];
  return candidates.find((url) => native.readAsset(url));
}

/** Mounts the app, and returns whatever its `app` function did: a disposer, if that is a function. */
export async function mount({ app }: TestDefinition): Promise<unknown> {
  if (!app) return loadPage(htmlFile());
  const root = current.document.body.appendChild(current.document.createElement('div'));
  root.id = 'root';
  const disposer = await app(root as never);
  finishLoading();
  return disposer;
}

/** Tells the page that it is going, and takes its nodes out of the layout engine. It cannot refuse. */
export function unload(): void {
  const PageTransitionEvent = loadModule<Record<string, typeof Event>>('web/events.ts').PageTransitionEvent;
  fire(current.window, new Event('beforeunload', { cancelable: true }));
  fire(current.window, new PageTransitionEvent('pagehide'));
  fire(current.window, new Event('unload'));
  current.document.documentElement?.remove();
  flushLayout();
}
