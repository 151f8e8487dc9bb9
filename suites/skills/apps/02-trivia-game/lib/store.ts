const SECONDS_PER_QUESTION = 20;

/** The seconds that each team took for its right answers. */
const answers: Record<string, number[]> = { Owls: [4, 11], Foxes: [2, 6, 19] };

export function leaderboard(): [string, number][] {
  const points = (times: number[]): number => times.reduce((sum, time) => sum + SECONDS_PER_QUESTION - time, 0);
  return Object.entries(answers)
    .map(([team, times]): [string, number] => [team, points(times)])
    .sort((a, b) => b[1] - a[1]);
}
