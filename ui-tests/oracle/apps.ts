/** The apps of a suite, each made ready for the host and built by Vite for Chromium. */

import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { build } from 'vite';
import solid from 'vite-plugin-solid';

export interface App {
  name: string;
  dir: string;
  root: string;
  prepare: string[][];
  scripts: string[];
}

const textOf = (file: string): string => (existsSync(file) ? readFileSync(file, 'utf8') : '');

export function appsOf(suite: string): App[] {
  const names = readdirSync(suite).filter((name) =>
    ['index.html', 'timetrial.json'].some((file) => existsSync(join(suite, name, file))),
  );
  return names.map((name) => {
    const dir = join(suite, name);
    const { root = '.', prepare = [], scripts = 'tests' } = JSON.parse(textOf(join(dir, 'timetrial.json')) || '{}');
    const files = readdirSync(join(dir, scripts)).filter(
      (file) => file.endsWith('.test.ts') && file !== 'observed.test.ts',
    );
    return { name, dir, root: join(dir, root), prepare, scripts: files.map((file) => join(dir, scripts, file)) };
  });
}

/** Gives the folder that Chromium is to load. The suite must be a copy, since this installs and builds inside it. */
export async function ready(app: App, suite: string): Promise<string> {
  const packages = existsSync(join(app.dir, 'package.json')) ? app.dir : suite;
  const modules = join(packages, 'node_modules');
  // Vite's build leaves NODE_ENV at `production`, in which npm would skip the build tools.
  if (!existsSync(modules))
    execFileSync('npm', ['ci', '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund'], { cwd: packages });
  const env = { ...process.env, PATH: join(modules, '.bin') + delimiter + process.env.PATH };
  if (!existsSync(app.root))
    for (const [program, ...given] of app.prepare) execFileSync(program, given, { cwd: app.dir, env });
  if (app.prepare.some((command) => command.includes('build'))) return app.root;
  const plugins = textOf(join(app.root, 'tsconfig.json')).includes('solid-js') ? [solid()] : [];
  await build({
    root: app.root,
    configFile: false,
    logLevel: 'error',
    plugins,
    build: { minify: false, target: 'esnext' },
  });
  return join(app.root, 'dist');
}
