/** Runs a check, and logs its outcome and duration. */
export function traced(name: string, check: () => boolean): boolean {
  const start = performance.now();
  const up = check();
  console.log(JSON.stringify({ name, up, durationMs: performance.now() - start }));
  return up;
}
