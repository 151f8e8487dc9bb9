// What each command of the npm package `timetrial` runs. It hands over to the program in this platform's package.
import { spawn } from 'node:child_process';
import { createRequire } from 'node:module';
import { constants } from 'node:os';

function fail(message: string): never {
  console.error(`error: ${message}`);
  process.exit(1);
}

function locate(program: string): string {
  const name = `@timetrial/${process.platform}-${process.arch}`;
  try {
    return createRequire(import.meta.url).resolve(`${name}/bin/${program}`);
  } catch {
    return fail(
      `the package ${name}, which holds ${program}, is not installed. It exists for Linux with glibc and for macOS, ` +
        'on x64 and arm64. Install timetrial again on this machine, without --omit=optional',
    );
  }
}

/** For Node before 22.15, which cannot replace its own process. */
function runAsChild(path: string, args: string[]): void {
  const child = spawn(path, args, { stdio: 'inherit' });
  // A terminal sends Ctrl-C to the program too, which would take ours for a second one and skip its teardown.
  process.on('SIGINT', () => {});
  for (const signal of ['SIGTERM', 'SIGHUP'] as const) process.on(signal, () => child.kill(signal));
  child.on('error', (error) => fail(`${path} did not start: ${error.message}`));
  child.on('exit', (code, signal) => process.exit(signal ? 128 + constants.signals[signal] : code));
}

export function launch(program: string): void {
  const path = locate(program);
  const args = process.argv.slice(2);
  if (process.execve) process.execve(path, [path, ...args], process.env);
  else runAsChild(path, args);
}
