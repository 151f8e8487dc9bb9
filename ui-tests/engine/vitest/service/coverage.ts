/** Coverage by Istanbul: instruments the project's files as Vite transforms them, and writes the reports. */

import { globSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import type { Sources } from './sources.ts';
import type { Transformed, Vitest } from './vitest.ts';

interface PluginContext {
  getCombinedSourcemap(): { sources: string[] };
}

interface CoverageMap {
  merge(counts: object): void;
  addFileCoverage(counts: object): void;
}

interface Instrumenter {
  instrumentSync(code: string, file: string, map: object): string;
  lastSourceMap(): object;
  lastFileCoverage(): object;
}

const CODE = /\.[cm]?[jt]sx?$/;
const NEVER = ['**/node_modules/**', '**/*.d.ts', '**/__mocks__/**', '**/*.{test,spec}.*'];

export class Coverage {
  #require: NodeJS.Require;
  #vitest: Vitest;
  #counts: CoverageMap;
  #instrumenter: Instrumenter;
  #isMeasured: (file: string) => boolean;

  /** `tests` are the test and setup files, which are not measured. */
  constructor(vitest: Vitest, tools: string, tests: Set<string>) {
    this.#vitest = vitest;
    this.#require = createRequire(path.join(tools, 'package.json'));
    this.#counts = this.#require('istanbul-lib-coverage').createCoverageMap({});
    this.#instrumenter = this.#require('istanbul-lib-instrument').createInstrumenter({
      produceSourceMap: true,
      autoWrap: false,
      esModules: true,
      compact: false,
      coverageVariable: '__VITEST_COVERAGE__',
      coverageGlobalScope: 'globalThis',
      coverageGlobalScopeFunc: false,
    });
    const { root, coverage } = vitest.config;
    const withFolders = (globs: string[]): string[] => globs.flatMap((glob) => [glob, `${glob}/**`]);
    const ignore = withFolders([...NEVER, ...(coverage.exclude ?? [])]);
    const matches = this.#require('picomatch')(withFolders(coverage.include ?? ['**']), { dot: true, ignore });
    this.#isMeasured = (file) =>
      CODE.test(file) && file.startsWith(`${root}/`) && !tests.has(file) && matches(path.relative(root, file));
    // Every project's Vite server has a plugin that hands its files to Vitest's coverage provider.
    Object.defineProperty(vitest, 'coverageProvider', { value: { onFileTransform: this.#instrument.bind(this) } });
  }

  #instrument(source: string, file: string, context: PluginContext): Transformed | undefined {
    if (!this.#isMeasured(file)) return undefined;
    const map = { ...context.getCombinedSourcemap(), sources: [file] };
    const code = this.#instrumenter.instrumentSync(source, file, map);
    // A file that never runs is still reported, with no hits.
    this.#counts.addFileCoverage(this.#instrumenter.lastFileCoverage());
    return { code, map: this.#instrumenter.lastSourceMap() };
  }

  add(counts: object): void {
    this.#counts.merge(counts);
  }

  /** Writes `lcov.info`, `coverage-final.json`, and `coverage.txt`, the table for the terminal. */
  async write(dir: string, sources: Sources): Promise<void> {
    const { root, coverage } = this.#vitest.config;
    const patterns = (coverage.include ?? []).flatMap((glob) => [glob, `${glob}/**`]);
    const listed = globSync(patterns, { cwd: root, exclude: (name) => path.basename(name) === 'node_modules' });
    for (const file of listed.map((name) => path.resolve(root, name)).filter(this.#isMeasured)) {
      // A file is instrumented before its imports are resolved, so it counts even if one of them is missing.
      await sources.transform(file).catch(() => {});
    }
    const store = this.#require('istanbul-lib-source-maps').createSourceMapStore();
    const coverageMap = await store.transformCoverage(this.#counts);
    const context = this.#require('istanbul-lib-report').createContext({ dir, coverageMap });
    const reports = { lcovonly: { projectRoot: root }, json: {}, text: { file: 'coverage.txt', maxCols: 100 } };
    for (const [name, options] of Object.entries(reports)) {
      this.#require('istanbul-reports').create(name, options).execute(context);
    }
  }
}
