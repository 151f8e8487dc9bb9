/** Which test files a run has, and what each runs with. */

import { randomInt } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { builtinModules } from 'node:module';
import type { Assignment, Config } from '../../js/vitest/protocol.ts';
import { type Installed, type Project, type ProjectConfig, serverOf } from './vitest.ts';

/** Taken before the project's configuration can add any. */
const NODE_GLOBALS = Object.getOwnPropertyNames(globalThis);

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

export function assignmentOf(project: Project, path: string, vitest: Installed, allCss: boolean): Assignment {
  const { name, options } = environmentOf(project, path);
  const config = configOf(project);
  const { locale, timeZone } = new Intl.DateTimeFormat().resolvedOptions();
  const { platform, arch, versions, execPath } = process;
  return {
    path,
    root: project.config.root,
    vitestDir: vitest.dir,
    vitestVersion: vitest.version,
    environment: name,
    allCss,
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
