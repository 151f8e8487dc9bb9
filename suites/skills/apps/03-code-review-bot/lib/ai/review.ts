/** What a model would be asked about a change. The sample app shows the request and sends nothing. */
export function reviewRequest(diff: string): string {
  const added = diff.split('\n').filter((line) => line.startsWith('+'));
  return `Review these ${added.length} added lines. Name likely bugs first.\n${added.join('\n')}`;
}
