/** `timetrial-e2e` on a very long transcript, in a replay, and on many projects and sessions. */

import { deepStrictEqual } from 'node:assert';
import { appendFileSync, cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { type Command, inRepository, ownCost, program, start, wallMs } from './commands.ts';
import { heading, line, peerHeading, peerRow, scaleHeading, scaleRow, spread } from './tables.ts';

const COUNT_TOOL_CALLS =
  'reduce (inputs | select(.type == "assistant") | .message.content[] | select(.type == "tool_use")) as $call ({}; .[$call.name] += 1)';

/** Repeats a transcript of the real CLI, with new ids each time. Its lines are short, which is the hard case. */
function writeTranscript(megabytes: number, path = `session-${megabytes}.jsonl`): string {
  const session = readFileSync(inRepository('e2e/engine/tests/fixtures/v1/shop/transcript.jsonl'), 'utf8');
  writeFileSync(path, '');
  for (let copy = 0; copy * session.length < megabytes * 1e6; copy++) {
    const tag = copy.toString(16).padStart(8, '0');
    appendFileSync(
      path,
      session.replaceAll('_timetrial_', `_${tag}x_`).replaceAll(/(uuid":")[0-9a-f]{8}/gi, `$1${tag}`),
    );
  }
  return path;
}

const inspect = (path: string): Command => ({ argv: [program('e2e'), 'inspect', path] });

export async function transcript(): Promise<void> {
  const path = writeTranscript(500);
  const jq: Command = { argv: ['jq', '-n', COUNT_TOOL_CALLS, path] };
  deepStrictEqual(JSON.parse(await start(inspect(path)).ended).toolCalls, JSON.parse(await start(jq).ended));
  peerHeading();
  await peerRow(
    'A 500 MB transcript',
    'jq',
    ' ms',
    3,
    () => wallMs(inspect(path)),
    () => wallMs(jq),
  );
  rmSync(path);
}

/** The sum of one field over the sessions of the latest run. */
function total(base: string, file: string, field: string): number {
  const read = (name: string) => JSON.parse(readFileSync(`${base}/results/${name}`, 'utf8'));
  const sessions: { slug: string }[] = read('run-manifest.json').projects;
  return sessions.reduce((sum, { slug }) => sum + read(`${slug}/${file}`)[field], 0);
}

export async function replay(): Promise<void> {
  const [base, rounds] = ['replays', 5];
  await start({ argv: [program('e2e'), 'runner', '--base', base] }).ended;
  const seconds: number[] = [];
  const shares: number[] = [];
  for (let round = 0; round < rounds; round++) {
    const argv = [program('e2e'), 'run', '--replay', 'latest', '--fail-under', '100%', '--base', base];
    seconds.push((await wallMs({ argv })) / 1000);
    shares.push((100 * total(base, 'scorecard.json', 'hookTimeMs')) / total(base, 'run-meta.json', 'durationMs'));
  }
  heading(['Work', 'Time', "The tool hooks' share of the sessions' time", 'Rounds']);
  line('A replay of the nine samples', spread(seconds, ' s'), spread(shares, '%'), rounds);
}

/** A folder of sessions of 300 KB each. */
function writeSessions(count: number): string {
  const folder = `sessions-${count}`;
  mkdirSync(folder);
  for (let index = 0; index < count; index++) writeTranscript(0.3, `${folder}/${index}.jsonl`);
  return folder;
}

export async function e2eScale(): Promise<void> {
  cpSync(inRepository('suites/skills'), 'skills', { recursive: true });
  const file: { projects: { slug: string }[] } = JSON.parse(readFileSync('skills/projects.json', 'utf8'));
  // It needs no packages, so the time is ours and the CLI's.
  const project = file.projects.find(({ slug }) => slug === '05-content-aggregator');
  scaleHeading();
  await scaleRow('e2e: projects, all four stages', 3, 1, (count) => {
    const projects = Array.from({ length: count }, (_, index) => ({ ...project, slug: `project-${index}` }));
    writeFileSync('skills/many.json', JSON.stringify({ ...file, projects }));
    return ownCost({ argv: [program('e2e'), 'run', '--projects', 'skills/many.json', '--base', 'runs'] });
  });
  const paths = new Map([50, 500].map((megabytes) => [megabytes, writeTranscript(megabytes)]));
  await scaleRow('e2e: MB of transcript', 50, 3, (megabytes) => ownCost(inspect(paths.get(megabytes)!)));
  const folders = new Map([100, 1000].map((count) => [count, writeSessions(count)]));
  await scaleRow('e2e: sessions imported, of 300 KB each', 100, 3, (count) => {
    rmSync('imports', { recursive: true, force: true });
    const argv = [program('e2e'), 'import', folders.get(count)!, '--plugin', 'skills/plugin', '--base', 'imports'];
    return ownCost({ argv });
  });
}
