/** One run's Vitest: its plan, and the answers to what the host asks about each test file. */

import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import type { Service } from '../../js/vitest/protocol.ts';
import { callBuiltin, shape } from './builtins.ts';
import { Coverage } from './coverage.ts';
import { ignoredOptions, optionsReader } from './options.ts';
import { assignmentOf, configFilesOf, configOf, environmentOf } from './plan.ts';
import { Sources } from './sources.ts';
import {
  commandLine,
  findVitest,
  givenOptions,
  type Options,
  partsOf,
  type Project,
  serverOf,
  type Vitest,
} from './vitest.ts';

export type Answers = {
  [Name in keyof Service]: (
    ...args: Parameters<Service[Name]>
  ) => ReturnType<Service[Name]> | Promise<ReturnType<Service[Name]>>;
};

export interface Session {
  /** `src/vitest/service.rs` reads it. */
  plan: object;
  /** Runs the global setup of the files with these indexes. */
  start(files: number[]): Promise<void>;
  answersFor(file: number): Answers;
  /** Writes the coverage, and runs the global teardown. */
  finish(): Promise<void>;
}

async function filesOf(vitest: Vitest, { filters, shard }: Options): ReturnType<Vitest['globTestFiles']> {
  const found = await (vitest.globTestSpecifications?.(filters) ?? vitest.globTestFiles(filters));
  const files = found.toSorted((a, b) => partsOf(a).path.localeCompare(partsOf(b).path));
  return shard ? new vitest.config.sequence.sequencer(vitest).shard(files) : files;
}

function processAllCss(project: Pick<Project, 'config'>): void {
  project.config.css = { ...(project.config.css as object), include: [/./], exclude: [] };
}

/** The host loads packages from their own files, so Vite need not bundle them, as it would for a browser. */
async function stopOptimizer(project: Project): Promise<void> {
  for (const environment of Object.values(serverOf(project).environments ?? {})) {
    const { depsOptimizer } = environment;
    if (!depsOptimizer) continue;
    // Vite's resolver insists on having one, so it gets one that knows of no package.
    const metadata = { ...depsOptimizer.metadata, optimized: {}, discovered: {}, chunks: {}, depInfoList: [] };
    const options = { ...depsOptimizer.options, noDiscovery: true };
    environment.depsOptimizer = { ...depsOptimizer, metadata, options, scanProcessing: undefined };
    await depsOptimizer.close();
  }
}

export async function openSession(options: Options): Promise<Session> {
  const installed = await findVitest(options.dir);
  const settings = {
    ...commandLine(installed, options),
    reporters: [{}],
    ...(options.shard && { shard: options.shard }),
  };
  const vitest = await installed.api.createVitest('test', settings, { plugins: [optionsReader] });
  await Promise.all(vitest.projects.map(stopOptimizer));
  const specifications = await filesOf(vitest, options);
  const files = specifications.map(partsOf);
  for (const project of vitest.projects) {
    if (!options.css && !project.config.browser?.enabled) continue;
    // The instances of a browser project share their parent's Vite server, whose plugins read the parent's options.
    for (const owner of [project, project._parent ?? project, vitest]) processAllCss(owner);
  }
  const tests = new Set(files.flatMap((file) => [file.path, ...file.project.config.setupFiles]));
  const coverage = options.coverage && new Coverage(vitest, options.coverage.tools, tests);

  const shared = new Map<Project, Sources[]>();
  const sourcesOf = (project: Project, ssr: boolean): Sources => {
    if (!shared.has(project)) shared.set(project, []);
    return (shared.get(project)![Number(ssr)] ??= new Sources(project, ssr));
  };

  const plan = {
    version: installed.version,
    root: vitest.config.root,
    files: files.map((file) => ({ path: file.path, project: file.project.config.name ?? '' })),
    ignored: await ignoredOptions(vitest, installed, givenOptions(installed, options)),
    configFiles: [...new Set(vitest.projects.flatMap(configFilesOf))].map((file) => path.resolve(file)),
    passWithNoTests: Boolean(vitest.config.passWithNoTests),
    ignoreUnhandled: Boolean(vitest.config.dangerouslyIgnoreUnhandledErrors),
    console: { true: 'hidden', 'passed-only': 'failures' }[String(vitest.config.silent)] ?? 'shown',
  };

  const answered = new Map<number, Answers>();
  const makeAnswers = ({ project, path: file }: (typeof files)[number]): Answers => {
    const sources = sourcesOf(project, environmentOf(project, file).name === 'node');
    return {
      assignment: () => assignmentOf(project, file, installed, options.css),
      resolve: (specifier, importer) => sources.resolve(specifier, importer),
      transform: (id) => sources.transform(id),
      redirect: (target, specifier) => sources.redirect(target, specifier),
      mapFrames: (frames) => sources.mapFrames(frames),
      shape,
      node: callBuiltin,
      snapshotPath: (testPath) => vitest.snapshot.resolvePath(testPath, { config: configOf(project) }),
      saveSnapshot(snapshot, text) {
        if (text === null) return rmSync(snapshot, { force: true });
        mkdirSync(path.dirname(snapshot), { recursive: true });
        writeFileSync(snapshot, text);
      },
      addCoverage: (counts) => coverage?.add(counts),
    };
  };

  return {
    plan,
    start: (chosen) => vitest.initializeGlobalSetup(chosen.map((index) => specifications[index])),
    answersFor(index) {
      if (!answered.has(index)) answered.set(index, makeAnswers(files[index]));
      return answered.get(index)!;
    },
    async finish() {
      await coverage?.write(options.coverage!.out, sourcesOf(vitest.projects[0], false));
      await vitest.close();
    },
  };
}
