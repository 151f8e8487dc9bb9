/**
 * Runs in Node as `main.js REQUEST.json RESPONSE.json`: has the project's Vite transform some modules, and exits.
 * If the config cannot run, the exit code is 1 and the response is the cause, as text.
 */

import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import vm from 'node:vm';
import { Crawler, describeError } from './crawl.js';
import { files, noteFile, noteVariablesIn, variables, watchInputs } from './inputs.js';
import { start } from './server.js';
import type { Request, ResolvedConfig, Vite } from './types.js';

const ENV = 'import.meta.env.';
/** Vite reads these configs only with the first file that needs them. */
const BROKEN_CONFIG =
  /Failed to load (PostCSS config|tsconfig)|failed to resolve "extends"|parsing \S*tsconfig\S* failed/i;

const asCode = (value: unknown): string => (typeof value === 'string' ? value : (JSON.stringify(value) ?? 'undefined'));

/** Vite asks for JSON or a name here, and people also write a string in single quotes. */
function asValue(code: string): unknown {
  try {
    return vm.runInNewContext(`(${code})`);
  } catch {
    return undefined;
  }
}

function describeConfig(config: ResolvedConfig): object {
  const { conditions, dedupe } = (config.environments?.client ?? config).resolve;
  const define = Object.entries(config.define ?? {}).map(([name, value]) => [name, asCode(value)]);
  const inEnv = define
    .filter(([name]) => name.startsWith(ENV))
    .map(([name, code]) => [name.slice(ENV.length), asValue(code)]);
  const aliases = config.resolve.alias
    .filter(({ find }) => !String(find).includes('@vite\\/'))
    .map(({ find, replacement }) => ({
      pattern: typeof find === 'string' ? `^${find.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')}(/|$)` : find.source,
      replacement: typeof find === 'string' ? `${replacement}$1` : replacement,
    }));
  return {
    root: fs.realpathSync(config.root),
    base: config.base.replace(/\/?$/, '/'),
    publicDir: config.publicDir || null,
    env: { ...config.env, SSR: false, ...Object.fromEntries(inEnv) },
    define: define.filter(([name]) => !name.startsWith('import.')),
    conditions,
    dedupe,
    aliases,
  };
}

/** The prefixes of the environment variables that reach the app. */
function notePrefixes(config: ResolvedConfig, mode: string): string[] {
  for (const name of ['.env', '.env.local', `.env.${mode}`, `.env.${mode}.local`]) {
    const file = path.resolve(config.root, config.envDir || '.', name);
    noteFile(file);
    if (fs.existsSync(file) && fs.statSync(file).isFile()) noteVariablesIn(fs.readFileSync(file, 'utf8'));
  }
  const defined = JSON.stringify(config.define ?? {});
  noteVariablesIn(defined);
  return /\bPATH\b/.test(defined) ? [''] : [config.envPrefix ?? 'VITE_'].flat();
}

async function serve(request: Request): Promise<object> {
  const vite = (await import(pathToFileURL(request.vite).href)) as Vite;
  const started = await start(vite, request);
  const { config } = started.server;
  const crawler = new Crawler(started, request);
  await crawler.run();
  const unusable = Object.values(crawler.graph.errors).find((error) => BROKEN_CONFIG.test(error));
  if (unusable) throw new Error(unusable);
  const prefixes = notePrefixes(config, request.mode);
  return {
    config: describeConfig(config),
    ...crawler.graph,
    inputs: { files: [...files], variables: [...variables], prefixes },
  };
}

const [requestFile, responseFile] = process.argv.splice(2);
const request = JSON.parse(fs.readFileSync(requestFile, 'utf8')) as Request;
watchInputs();
try {
  fs.writeFileSync(responseFile, JSON.stringify(await serve(request)));
  // Plugins leave workers and watchers running.
  process.exit(0);
} catch (error) {
  fs.writeFileSync(responseFile, describeError(error));
  process.exit(1);
}
