import type { ReactNode } from 'react';
import { leaderboard } from '../lib/store';

export default function Room(): ReactNode {
  return (
    <main>
      <h1>Quiz room</h1>
      <ol>
        {leaderboard().map(([team, points]) => (
          <li key={team}>{`${team}: ${points}`}</li>
        ))}
      </ol>
    </main>
  );
}
