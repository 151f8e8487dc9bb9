import type { ReactNode } from 'react';
import { reviewRequest } from '../lib/ai/review';

export default async function Review({
  searchParams,
}: {
  searchParams: Promise<{ diff?: string }>;
}): Promise<ReactNode> {
  const { diff } = await searchParams;
  return (
    <form>
      <h1>Code review</h1>
      <textarea name="diff" aria-label="Your change" defaultValue={diff} />
      <button>Review</button>
      {diff && <pre>{reviewRequest(diff)}</pre>}
    </form>
  );
}
