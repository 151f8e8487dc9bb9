/** The sample app calls no model: an article's first sentence stands as its summary. */
export function summarize(article: string): string {
  return article.split(/(?<=\.)\s/)[0];
}
