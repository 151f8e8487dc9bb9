/** `Intl.Segmenter`, over ICU4X: https://tc39.es/ecma402/#segmenter-objects */

import { native } from '../native';
import { asService, chooseLocale, knownLocales, oneOf, type Options } from './locales';

declare module '../native' {
  interface Natives {
    /** Where each segment ends. The end of one that is a word is negated. */
    segmentEnds(text: string, granularity: string): number[];
  }
}

interface Segment {
  segment: string;
  index: number;
  input: string;
  isWordLike?: boolean;
}

export const Segmenter = asService(
  class {
    #locale: string;
    #granularity: string;

    constructor(locales?: unknown, options?: Options) {
      this.#locale = chooseLocale(locales);
      this.#granularity = oneOf(options, 'granularity', ['grapheme', 'word', 'sentence']) ?? 'grapheme';
    }
    static supportedLocalesOf(locales: unknown): string[] {
      return knownLocales(locales);
    }
    segment(text: unknown): Iterable<Segment> & { containing(index?: number): Segment | undefined } {
      const input = `${text}`;
      const segments = native.segmentEnds(input.toWellFormed(), this.#granularity).map((end, at, ends): Segment => {
        const index = Math.abs(ends[at - 1] ?? 0);
        const segment = input.slice(index, Math.abs(end));
        return { segment, index, input, ...(this.#granularity === 'word' && { isWordLike: end < 0 }) };
      });
      return {
        [Symbol.iterator]: () => segments.values(),
        containing: (at = 0) => segments.find(({ index, segment }) => at >= index && at < index + segment.length),
      };
    }
    resolvedOptions(): object {
      return { locale: this.#locale, granularity: this.#granularity };
    }
  },
  'Segmenter',
);
