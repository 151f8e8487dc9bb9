/** The apps of a suite, each made ready for the host and built by Vite for Chromium. */

import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, delimiter, dirname, join, resolve } from 'node:path';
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

export function singleApp(folder: string, flows: string[]): App {
  const dir = resolve(folder);
  return { name: basename(dir), dir, root: dir, prepare: [], scripts: flows.map((flow) => resolve(flow)) };
}

export function appsOf(folder: string): App[] {
  const suite = resolve(folder);
  const names = readdirSync(suite).filter((name) =>
    ['index.html', 'timetrial.json'].some((file) => existsSync(join(suite, name, file))),
  );
  return names.map((name) => {
    const dir = join(suite, name);
    const { root = '.', prepare = [], scripts = 'tests' } = JSON.parse(textOf(join(dir, 'timetrial.json')) || '{}');
    const files = readdirSync(join(dir, scripts)).filter((file) => /\.(test|ui)\.tsx?$/.test(file));
    return { name, dir, root: join(dir, root), prepare, scripts: files.map((file) => join(dir, scripts, file)) };
  });
}

/** Installs what an app of a suite lacks, so a suite must be a copy. */
function install(app: App): string {
  const packages = [app.dir, dirname(app.dir)].find((dir) => existsSync(join(dir, 'package.json')));
  if (!packages) return app.dir;
  // Vite's build leaves NODE_ENV at `production`, in which npm would skip the build tools.
  const command = existsSync(join(packages, 'package-lock.json')) ? 'ci' : 'install';
  if (!existsSync(join(packages, 'node_modules')))
    execFileSync('npm', [command, '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund'], { cwd: packages });
  return packages;
}

/** Gives the folder that Chromium is to load: the app's own if it is built, and else `outDir`. */
export async function ready(app: App, outDir: string): Promise<string> {
  const env = { ...process.env, PATH: join(install(app), 'node_modules/.bin') + delimiter + process.env.PATH };
  if (!existsSync(app.root))
    for (const [program, ...given] of app.prepare) execFileSync(program, given, { cwd: app.dir, env });
  const hasSource = /<script[^>]+src=["']?[^"'>]*(src\/|\.[jt]sx|\.ts)/.test(textOf(join(app.root, 'index.html')));
  if (!hasSource) return app.root;
  if (app.prepare.length === 0 && readdirSync(app.root).some((file) => file.startsWith('vite.config.'))) {
    execFileSync('vite', ['build', '--outDir', outDir, '--emptyOutDir', '--logLevel', 'error'], { cwd: app.root, env });
    return outDir;
  }
  const plugins = textOf(join(app.root, 'tsconfig.json')).includes('solid-js') ? [solid()] : [];
  await build({
    root: app.root,
    configFile: false,
    logLevel: 'error',
    plugins,
    build: { minify: false, target: 'esnext', outDir, emptyOutDir: true },
  });
  return outDir;
}
