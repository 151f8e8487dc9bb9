/** A failure that time may cure. Its message is only worked out if it is the last. */

export class NotYet {
  /** `missing` if a search of the whole page found nothing, which is costly to repeat. */
  readonly notYet: 'missing' | 'unmet';
  readonly explain: () => string;

  constructor(explain: () => string, kind: 'missing' | 'unmet' = 'unmet') {
    this.explain = explain;
    this.notYet = kind;
  }
  /** Each page has a class of its own. */
  static [Symbol.hasInstance](value: unknown): value is NotYet {
    return typeof value === 'object' && value !== null && Object.hasOwn(value, 'notYet');
  }
}
