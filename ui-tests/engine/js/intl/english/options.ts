/**
 * The usual formats of US English are built in. They need no package to be installed, and cost a fraction of what
 * FormatJS does in a frame's time. Whatever option or value is not listed for them goes to FormatJS.
 */

export type Accepted = Record<string, unknown[] | undefined>;
export type Part = { type: string; value: string };

/** Every option of ECMA-402 for numbers and dates. Libraries pass keys of their own beside them. */
const STANDARD = new RegExp(
  '^(style|currency.*|unit.*|notation|compactDisplay|numberingSystem|signDisplay|useGrouping|m.*Digits|rounding.*|' +
    'trailingZeroDisplay|calendar|weekday|era|year|month|day|dayPeriod|hour.*|minute|second|fractionalSecondDigits|' +
    'timeZone.*|dateStyle|timeStyle|type)$',
);

export function accepts(accepted: Accepted, options: object): boolean {
  return Object.entries(options).every(
    ([key, value]) => value === undefined || (accepted[key]?.includes(value) ?? !STANDARD.test(key)),
  );
}

export function range(from: number, to: number): number[] {
  return Array.from({ length: to - from + 1 }, (_, index) => from + index);
}

export function joinParts(parts: Part[]): string {
  return parts.map(({ value }) => value).join('');
}
