/** Takes measurements in turns, and prints them as Markdown tables. */

export const median = (values: number[]): number => {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
};

const figure = (value: number): string => value.toFixed(Math.abs(value) < 1 ? 2 : Math.abs(value) < 1000 ? 1 : 0);

export const spread = (values: number[], unit: string): string =>
  `${figure(median(values))}${unit} (${figure(Math.min(...values))} to ${figure(Math.max(...values))})`;

export const line = (...cells: (string | number)[]): void => console.log(`| ${cells.join(' | ')} |`);

export function heading(titles: string[]): void {
  console.log();
  line(...titles);
  line(...titles.map(() => '---'));
}

/** The two take turns, after a round that warms their caches and is dropped. */
export async function turns<T>(rounds: number, first: () => Promise<T>, second: () => Promise<T>): Promise<[T, T][]> {
  const pairs: [T, T][] = [];
  for (let round = 0; round <= rounds; round++) pairs.push([await first(), await second()]);
  return pairs.slice(1);
}

export const peerHeading = (): void => heading(['Work', 'Timetrial', 'Peer', 'Its figure', 'Ratio', 'Rounds']);

/** Each round gives one ratio: the peer's figure over ours. */
export async function peerRow(
  work: string,
  peer: string,
  unit: string,
  rounds: number,
  us: () => Promise<number>,
  them: () => Promise<number>,
): Promise<void> {
  const pairs = await turns(rounds, us, them);
  const [ours, theirs] = [0, 1].map((side) =>
    spread(
      pairs.map((pair) => pair[side]),
      unit,
    ),
  );
  line(
    work,
    ours,
    peer,
    theirs,
    spread(
      pairs.map(([own, other]) => other / own),
      '×',
    ),
    rounds,
  );
}

export interface Cost {
  ms: number;
  mb: number;
}

export const scaleHeading = (): void =>
  heading(['Work', 'Sizes', 'Time', 'Its growth', 'Peak memory', 'Its growth', 'Rounds']);

/** The cost of `size` things, and of ten times as many. */
export async function scaleRow(
  work: string,
  size: number,
  rounds: number,
  cost: (size: number) => Promise<Cost>,
): Promise<void> {
  const pairs = await turns(
    rounds,
    () => cost(size),
    () => cost(10 * size),
  );
  const cells = (key: keyof Cost, unit: string): string[] => [
    `${[0, 1].map((side) => figure(median(pairs.map((pair) => pair[side][key])))).join(', ')}${unit}`,
    spread(
      pairs.map(([usual, large]) => large[key] / usual[key]),
      '×',
    ),
  ];
  line(work, `${size}, ${10 * size}`, ...cells('ms', ' ms'), ...cells('mb', ' MB'), rounds);
}
