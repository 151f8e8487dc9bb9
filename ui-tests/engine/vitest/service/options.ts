/** Which `test` options have no effect here. They are read as their author wrote them: resolved ones are full of defaults. */

import { createRequire } from 'node:module';
import { pathToFileURL } from 'node:url';
import { type Installed, serverOf, type Vitest } from './vitest.ts';

interface Section {
  projects?: { test?: object }[];
}

interface ViteApi {
  loadConfigFromFile(env: object, file: string): Promise<{ config: { test?: Section } } | null>;
}

/** The `test` options that take effect, here or in the packages of Vitest that the host runs. */
const HONOURED = new Set(
  `alias allowOnly chaiConfig clearMocks css dangerouslyIgnoreUnhandledErrors deps diff dir env environment exclude
  expandSnapshotDiff expect fakeTimers globals globalSetup hookTimeout include includeSource includeTaskLocation
  maxConcurrency mockReset mode name passWithNoTests projects provide resolveSnapshotPath restoreMocks retry root
  server setupFiles silent snapshotFormat snapshotSerializers strictTags tags testNamePattern testTimeout unstubEnvs
  unstubGlobals update workspace runner snapshotEnvironment config project cliExclude dom`.split(/\s+/),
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

/** The names of the options in a `test` section that have no effect here. */
function ignoredIn(section: object, parent = ''): string[] {
  return Object.entries(section).flatMap(([key, value]) => {
    const name = parent ? `${parent}.${key}` : key;
    if (value === undefined) return [];
    if (name in PARTLY_HONOURED && value instanceof Object) return ignoredIn(value, name);
    return (parent ? PARTLY_HONOURED[parent].includes(key) : HONOURED.has(key)) ? [] : [name];
  });
}

function ignoredWithProjects(section: Section = {}): string[] {
  const projects = Array.isArray(section.projects) ? section.projects.map((project) => project.test ?? {}) : [];
  return [section, ...projects].flatMap((each) => ignoredIn(each));
}

const inRootConfig: string[] = [];

/** A Vite plugin that sees the root config before Vitest does, up to Vitest 4. */
export const optionsReader = {
  name: 'timetrial:options',
  enforce: 'pre',
  config: {
    order: 'pre',
    handler: ({ test }: { test?: Section }): void => void inRootConfig.push(...ignoredWithProjects(test)),
  },
};

/** Reads config files again, for what the plugin cannot see. */
async function inFiles(files: Set<string | undefined>, installed: Installed): Promise<string[]> {
  const ignored: string[] = [];
  for (const file of [...files].filter((file) => typeof file === 'string')) {
    const manifest = createRequire(`${installed.dir}/`).resolve('vite/package.json');
    const vite: ViteApi = await import(new URL('dist/node/index.js', pathToFileURL(manifest)).href);
    const loaded = await vite.loadConfigFromFile({ command: 'serve', mode: 'test' }, file);
    ignored.push(...ignoredWithProjects(loaded?.config.test));
  }
  return ignored;
}

/** `given` has the options of the command line. */
export async function ignoredOptions(vitest: Vitest, installed: Installed, given: object): Promise<string[]> {
  const rootFile = serverOf(vitest).config.configFile;
  const files = new Set([rootFile, ...vitest.projects.map((project) => serverOf(project).config.configFile)]);
  const hasSeenRoot = parseInt(installed.version) < 5;
  if (hasSeenRoot) files.delete(rootFile);
  const ignored = [...(hasSeenRoot ? inRootConfig : []), ...ignoredIn(given), ...(await inFiles(files, installed))];
  return [...new Set(ignored)].sort();
}
