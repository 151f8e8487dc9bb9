/** Assertions on values that a script has read from the page. */

export function expectNear(what: string, actual: number, expected: number, tolerance = 0.5): void {
  if (!(Math.abs(actual - expected) <= tolerance)) throw new Error(`${what} is ${actual}, not ${expected}`);
}

export function expectBetween(what: string, actual: number, low: number, high: number): void {
  if (!(actual > low && actual < high)) throw new Error(`${what} is ${actual}, not between ${low} and ${high}`);
}
