/** The plural categories of whole numbers in English. */

import { accepts } from './options';

export function coversPlurals(options: object): boolean {
  return accepts({ type: ['cardinal', 'ordinal'] }, options);
}

export class PluralRules {
  #type: string;

  constructor({ type = 'cardinal' }: { type?: string }) {
    this.#type = type;
  }
  /** Undefined for a fraction, whose category depends on how it is rounded. */
  select(value: unknown): string | undefined {
    const count = Math.abs(Number(value));
    if (!Number.isInteger(count)) return undefined;
    if (this.#type === 'cardinal') return count === 1 ? 'one' : 'other';
    return (Math.floor(count / 10) % 10 === 1 ? undefined : { 1: 'one', 2: 'two', 3: 'few' }[count % 10]) ?? 'other';
  }
  resolvedOptions(): object {
    return {
      locale: 'en',
      type: this.#type,
      minimumIntegerDigits: 1,
      minimumFractionDigits: 0,
      maximumFractionDigits: 3,
      pluralCategories: this.#type === 'cardinal' ? ['one', 'other'] : ['one', 'two', 'few', 'other'],
      roundingIncrement: 1,
      roundingMode: 'halfExpand',
      roundingPriority: 'auto',
      trailingZeroDisplay: 'auto',
    };
  }
}
