/** Which test files a run has, and what each runs with. */

import { randomInt } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { builtinModules } from 'node:module';
import type { Assignment, Config } from '../../js/vitest/protocol.ts';
import { type Project, type ProjectConfig, serverOf } from './vitest.ts';

/** Taken before the project's configuration can add any. */
const NODE_GLOBALS = Object.getOwnPropertyNames(globalThis);

/** The `test` options that take effect, here or in the packages of Vitest that the host runs. */
const HONOURED = new Set(
  `alias allowOnly chaiConfig clearMocks css dangerouslyIgnoreUnhandledErrors deps diff dir env environment exclude
  expandSnapshotDiff expect fakeTimers globals globalSetup hookTimeout include includeSource includeTaskLocation
  maxConcurrency mockReset mode name passWithNoTests projects provide resolveSnapshotPath restoreMocks retry root
  server setupFiles silent snapshotFormat snapshotSerializers strictTags tags testNamePattern testTimeout unstubEnvs
  unstubGlobals update workspace runner snapshotEnvironment`.split(/\s+/),
);
/** The options of which only these parts take effect. */
const PARTLY_HONOURED: Record<string, string[]> = {
  browser: ['enabled', 'instances', 'name', 'provider', 'headless', 'viewport', 'locators', 'commands', 'expect'],
  coverage: ['include', 'exclude', 'all', 'extension'],
  environmentOptions: ['jsdom', 'happyDOM'],
  'environmentOptions.jsdom': ['url'],
  'environmentOptions.happyDOM': ['url', 'width', 'height'],
  sequence: ['hooks', 'setupFiles', 'concurrent', 'shuffle', 'seed'],
};

/** The names of the options in a `test` section, as its author wrote it, that have no effect here. */
export function ignoredOptions(section: object, parent = ''): string[] {
  return Object.entries(section).flatMap(([key, value]) => {
    const name = parent ? `${parent}.${key}` : key;
    if (value === undefined) return [];
    if (name in PARTLY_HONOURED && value instanceof Object) return ignoredOptions(value, name);
    return (parent ? PARTLY_HONOURED[parent].includes(key) : HONOURED.has(key)) ? [] : [name];
  });
}

export function environmentOf(project: Project, file: string): { name: string; options: object } {
  if (project.config.browser?.enabled) return { name: 'browser', options: {} };
  const source = readFileSync(file, 'utf8');
  const name = /@(?:vitest|jest)-environment\s+([\w-]+)\b/.exec(source)?.[1];
  const options = /@(?:vitest|jest)-environment-options\s+(\{.*\})/.exec(source)?.[1];
  // Which pattern matches is for Vitest to say.
  const configured = project.config.environmentMatchGlobs?.length
    ? 'environmentMatchGlobs'
    : project.config.environment;
  return { name: name ?? configured, options: JSON.parse(options ?? '{}') };
}

function pageOf(config: ProjectConfig, environment: string, own: object): Pick<Assignment, 'url' | 'viewport'> {
  const { jsdom, happyDOM } = config.environmentOptions ?? {};
  const options: NonNullable<typeof happyDOM> = { ...(environment === 'jsdom' ? jsdom : happyDOM), ...own };
  const viewport = { width: options.width ?? 1024, height: options.height ?? 768 };
  return {
    url: options.url ?? 'http://localhost:3000',
    viewport: (environment === 'browser' && config.browser?.viewport) || viewport,
  };
}

export const configOf = (project: Project): Config => project.serializedConfig ?? project.getSerializableConfig();

export function assignmentOf(project: Project, path: string, vitestDir: string): Assignment {
  const { name, options } = environmentOf(project, path);
  const config = configOf(project);
  const { locale, timeZone } = new Intl.DateTimeFormat().resolvedOptions();
  const { platform, arch, versions, execPath } = process;
  return {
    path,
    root: project.config.root,
    vitestDir,
    environment: name,
    ...pageOf(project.config, name, options),
    config: { ...config, testNamePattern: (config.testNamePattern as RegExp | undefined)?.source },
    startedUnixMs: Date.now(),
    seed: randomInt(2 ** 31),
    locale,
    timeZone,
    provided: project.getProvidedContext(),
    env: process.env as Record<string, string>,
    process: { cwd: process.cwd(), platform, arch, versions: versions as Record<string, string>, execPath },
    builtins: [...builtinModules],
    nodeGlobals: NODE_GLOBALS,
    commands: Object.keys(project.config.browser?.commands ?? {}),
  };
}

/** The files that the configuration was read from. */
export function configFilesOf(project: Project): string[] {
  return serverOf(project).config.configFileDependencies;
}
