/**
 * The Node side of `timetrial-ui vitest`. No test runs here: it has the project's Vitest read the configuration and
 * transform files, and answers lines of JSON on a Unix socket.
 */

import { createServer } from 'node:net';
import { createInterface } from 'node:readline';
import { type Answers, openSession } from './session.ts';

interface Request {
  /** The index of a test file in the plan. Absent in a request about the whole run. */
  file?: number;
  method: string;
  args: unknown[];
}

const [socketPath, options] = process.argv.slice(2);
const opening = openSession(JSON.parse(options));
// The first request reports the failure.
opening.catch(() => {});

async function answer({ file, method, args }: Request): Promise<unknown> {
  const session = await opening;
  if (file !== undefined) return Reflect.apply(session.answersFor(file)[method as keyof Answers], undefined, args);
  if (method === 'start') return session.start(args as number[]);
  return method === 'plan' ? session.plan : session.finish();
}

function describe(error: unknown): object {
  const { name = 'Error', message = String(error), code, frame, id } = Object(error);
  return { name, code, message: [message, id && `File: ${id}`, frame].filter(Boolean).join('\n') };
}

createServer((socket) => {
  const lines = createInterface({ input: socket });
  // A test file's process can be ended at any moment.
  for (const source of [socket, lines]) source.on('error', () => {});
  lines.on('line', (line) => {
    answer(JSON.parse(line))
      .then((value) => JSON.stringify({ value }))
      .catch((error) => JSON.stringify({ error: describe(error) }))
      .then((reply) => socket.write(`${reply}\n`));
  });
}).listen(socketPath);
