/** The project's own Vitest, and the parts of its Node API that the service uses. They differ between versions. */

import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Config } from '../../js/vitest/protocol.ts';

/** What `src/vitest/service.rs` passes as the one argument. */
export interface Options {
  dir: string;
  config?: string;
  filters: string[];
  projects: string[];
  testNamePattern?: string;
  shard?: string;
  update: boolean;
  css: boolean;
  /** Words for Vitest's own command line. */
  vitestArgs: string[];
  /** The folder with Istanbul's packages, and the one for its reports. */
  coverage?: { tools: string; out: string };
}

export interface Transformed {
  code: string;
  map?: object | null;
}

export interface PluginContainer {
  resolveId(id: string, importer?: string, options?: object): Promise<{ id: string } | null>;
}

export interface ViteEnvironment {
  config: { dev?: { moduleRunnerTransform?: boolean } };
  pluginContainer: PluginContainer;
  depsOptimizer?: { close(): Promise<void>; options: object; metadata: object; scanProcessing?: unknown };
  transformRequest(id: string, options?: object): Promise<Transformed | null>;
}

export interface ViteServer extends ViteEnvironment {
  config: ViteEnvironment['config'] & {
    configFile?: string;
    configFileDependencies: string[];
    test?: Record<string, unknown>;
  };
  environments: Record<string, ViteEnvironment>;
  ssrTransform(code: string, map: unknown, id: string): Promise<Transformed | null>;
}

interface EnvironmentOptions {
  jsdom?: { url?: string };
  happyDOM?: { url?: string; width?: number; height?: number };
}

export interface ProjectConfig extends Record<string, unknown> {
  name?: string;
  root: string;
  environment: string;
  environmentOptions?: EnvironmentOptions;
  environmentMatchGlobs?: unknown[];
  setupFiles: string[];
  browser?: { enabled?: boolean; viewport?: { width: number; height: number }; commands?: object };
}

interface Externalizer {
  shouldExternalize(id: string): Promise<string | false>;
}

export interface Project {
  config: ProjectConfig;
  getProvidedContext(): object;
  /** Before Vitest 3. */
  server: ViteServer;
  getSerializableConfig(): Config;
  /** Before Vitest 4. */
  vitenode?: Externalizer;
  /** Since Vitest 3. */
  vite?: ViteServer;
  serializedConfig?: Config;
  _parent?: Project;
  /** Since Vitest 4. */
  _resolver: Externalizer;
}

/** A pair before Vitest 3. */
export type Specification = { project: Project; moduleId: string } | [Project, string];

export interface Vitest extends Pick<Project, 'server' | 'vite'> {
  config: ProjectConfig & {
    silent?: boolean | 'passed-only';
    passWithNoTests?: boolean;
    dangerouslyIgnoreUnhandledErrors?: boolean;
    coverage: { include?: string[]; exclude?: string[]; all?: boolean; extension?: string[] };
    sequence: { sequencer: new (vitest: Vitest) => { shard(files: Specification[]): Promise<Specification[]> } };
  };
  projects: Project[];
  snapshot: { resolvePath(testPath: string, context: object): string };
  state: { getFiles(): unknown[]; getUnhandledErrors(): unknown[] };
  globTestSpecifications?(filters: string[]): Promise<Specification[]>;
  globTestFiles(filters: string[]): Promise<Specification[]>;
  initializeGlobalSetup(files: Specification[]): Promise<void>;
  close(): Promise<void>;
}

interface NodeApi {
  createVitest(mode: 'test', options: object, vite: object): Promise<Vitest>;
  startVitest(mode: 'test', filters: string[], options: object): Promise<Vitest>;
  /** Since Vitest 1.3. */
  parseCLI?(words: string[]): { filter: string[]; options: Record<string, unknown> };
}

export interface Installed {
  dir: string;
  version: string;
  api: NodeApi;
}

const OLDEST_MAJOR = 1;

export async function findVitest(dir: string): Promise<Installed> {
  let manifest: string;
  try {
    manifest = createRequire(path.join(dir, 'package.json')).resolve('vitest/package.json');
  } catch {
    throw new Error(`Vitest is not installed in ${dir}. Install the project's packages first`);
  }
  const { version } = JSON.parse(readFileSync(manifest, 'utf8'));
  if (parseInt(version) < OLDEST_MAJOR)
    throw new Error(`Vitest ${version} is too old: ${OLDEST_MAJOR}.0 is the oldest`);
  // Vitest's own command sets these before it reads the configuration.
  Object.assign(process.env, { TEST: 'true', VITEST: 'true', NODE_ENV: process.env.NODE_ENV ?? 'test' });
  const home = path.dirname(manifest);
  return { dir: home, version, api: await import(pathToFileURL(path.join(home, 'dist/node.js')).href) };
}

/** What the words after `--` say, as `test` options. */
export function givenOptions({ api, version }: Installed, { vitestArgs }: Options): Record<string, unknown> {
  if (vitestArgs.length === 0) return {};
  if (!api.parseCLI) throw new Error(`Vitest ${version} cannot be given options after --: 1.3 is the oldest that can`);
  const { filter, options } = api.parseCLI(['vitest', 'run', ...vitestArgs]);
  const stray = filter.find((word) => word !== 'run');
  if (stray) throw new Error(`"${stray}" is no option of Vitest's. Filters go before the --`);
  return Object.fromEntries(Object.entries(options).filter(([name]) => !['--', 'color', 'run'].includes(name)));
}

/** The options as Vitest's command line would give them. */
export function commandLine(installed: Installed, options: Options): object {
  const { config, projects, testNamePattern, update } = options;
  const { exclude, ...given } = givenOptions(installed, options);
  return {
    ...given,
    ...(exclude ? { cliExclude: [exclude].flat() } : {}),
    reporter: [],
    run: true,
    watch: false,
    ui: false,
    api: false,
    bail: 0,
    coverage: { enabled: false },
    typecheck: { enabled: false },
    ...(config && { config }),
    ...(projects.length > 0 && { project: projects }),
    ...(testNamePattern && { testNamePattern }),
    ...(update && { update }),
  };
}

export const serverOf = (owner: Project | Vitest): ViteServer => owner.vite ?? owner.server;

export function partsOf(file: Specification): { project: Project; path: string } {
  return 0 in file ? { project: file[0], path: file[1] } : { project: file.project, path: file.moduleId };
}
