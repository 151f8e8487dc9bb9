export function overview(centsByCategory: Record<string, number>): string {
  return Object.entries(centsByCategory)
    .map(([category, cents]) => `${category}: ${(cents / 100).toFixed(2)}`)
    .join('\n');
}
