/** The queue of custom element reactions: https://html.spec.whatwg.org/#custom-element-reactions */

import { reportError } from '../loop/callbacks';
import type { Document } from './document';
import type { Element } from './element';
import { CUSTOM } from './slots';

type Callback = (this: Element, ...args: unknown[]) => unknown;

export interface Definition {
  name: string;
  localName: string;
  type: new () => Element;
  observed: Set<string>;
  callbacks: Record<string, Callback | undefined>;
  formAssociated: boolean;
  disabledFeatures: string[];
  /** The elements that are being upgraded. Null stands for one whose constructor has called `super`. */
  constructing: (Element | null)[];
}

/** Only an element that is or could become custom has this. */
export interface CustomState {
  state: 'undefined' | 'failed' | 'precustomized' | 'custom';
  is: string | null;
  definition?: Definition;
  reactions: (() => void)[];
}

/** The registry sets these once an element is defined. */
export const customization = {
  lookUp: (() => undefined) as (document: Document, localName: string, is: string | null) => Definition | undefined,
  upgrade: (() => {}) as (element: Element, definition: Definition) => void,
  construct: undefined as unknown as (document: Document, definition: Definition, prefix: string | null) => Element,
  tryUpgrade: (() => {}) as (element: Element) => void,
};

let queue: Element[] = [];
let holds = 0;

export function enqueueReaction(element: Element, reaction: () => void): void {
  element[CUSTOM]!.reactions.push(reaction);
  queue.push(element);
}

export function enqueueCallback(element: Element, name: string, args: unknown[] = []): void {
  const definition = element[CUSTOM]!.definition!;
  const callback = definition.callbacks[name];
  if (!callback || (name === 'attributeChangedCallback' && !definition.observed.has(args[0] as string))) return;
  enqueueReaction(element, () => callback.apply(element, args));
}

/** Ends an operation that may have queued reactions, unless it is a part of a larger one. */
export function runReactions(): void {
  if (queue.length === 0 || holds > 0) return;
  const elements = queue;
  queue = [];
  for (const element of elements) {
    const { reactions } = element[CUSTOM]!;
    while (reactions.length > 0) {
      try {
        reactions.shift()!();
      } catch (error) {
        reportError(error);
      }
    }
  }
}

/** Runs several operations as one, with all their reactions at the end. */
export function withReactions<T>(work: () => T): T {
  holds++;
  try {
    return work();
  } finally {
    holds--;
    runReactions();
  }
}

/** Runs app code in the middle of an operation. What it does has its own reactions, at once. */
export function outsideReactions<T>(work: () => T): T {
  const [outerQueue, outerHolds] = [queue, holds];
  queue = [];
  holds = 0;
  try {
    return work();
  } finally {
    queue = outerQueue.concat(queue);
    holds = outerHolds;
  }
}
