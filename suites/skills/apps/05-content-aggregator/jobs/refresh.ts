import { summarize } from '../lib/ai/summary.ts';

const FEED = ['The river path has reopened. Repairs took a month.', 'The library opens on Sundays. It starts in May.'];

export const summaries = new Set<string>();

export function refresh(): void {
  for (const article of FEED) summaries.add(summarize(article));
}
