/** Where mutations are told to observers. Until something is observed, they skip their records altogether. */

import type { Attribute } from './attributes';
import type { Element } from './element';
import type { Node } from './node';

interface Observation {
  active: boolean;
  attribute(target: Element, attribute: Attribute, old: string | null): void;
  data(target: Node, old: string): void;
  children(target: Node, added: Node[], removed: Node[], previous: Node | null, next: Node | null): void;
}

export const observation = { active: false } as Observation;
