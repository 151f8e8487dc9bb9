/** What the host and the Node service say to each other. `src/vitest/results.rs` has the Rust side of the results. */

/** Where an import leads. */
export interface Target {
  /** A source goes through Vite. A package's file is loaded as Node would load it. */
  kind: 'source' | 'package' | 'builtin' | 'missing';
  id: string;
  /** For a package in browser mode: the import as it was written, which resolves to the package's browser build. */
  written?: { specifier: string; importer: string };
}

/** One test file in one project, with all that the host needs to run it. */
export interface Assignment {
  path: string;
  root: string;
  /** The folder of the project's `vitest` package. */
  vitestDir: string;
  vitestVersion: string;
  /** `jsdom`, `happy-dom`, `node`, `browser`, or the name of one that the host does not have. */
  environment: string;
  /** `--css`. */
  allCss: boolean;
  url: string;
  viewport: { width: number; height: number };
  startedUnixMs: number;
  /** For `Math.random`, which differs from run to run, as it does in Vitest. */
  seed: number;
  /** Node's. */
  locale: string;
  timeZone: string;
  config: Config;
  provided: object;
  env: Record<string, string>;
  process: { cwd: string; platform: string; arch: string; versions: Record<string, string>; execPath: string };
  builtins: string[];
  nodeGlobals: string[];
  /** The names of the project's own browser commands. */
  commands: string[];
}

/** The part of Vitest's serialized configuration that the host itself reads. */
export interface Config {
  name?: string;
  globals: boolean;
  env: Record<string, unknown>;
  defines?: Record<string, unknown>;
  pool: string;
  runner?: string;
  snapshotEnvironment?: string;
  snapshotSerializers?: string[];
  snapshotOptions: { snapshotEnvironment?: object; updateSnapshot: string };
  diff?: string | object;
  diffOptions?: object;
  _diffOptions?: object;
  chaiConfig?: object;
  testNamePattern?: string | RegExp;
  deps?: { interopDefault?: boolean };
  browser: { name: string; enabled?: boolean };
}

/** What Node's built-in module exports: a function, plain data, or an object with more of these. */
export type Shape = { kind: 'function' | 'object'; members: Record<string, Shape> } | { kind: 'data'; value: unknown };

export interface Frame {
  function: string;
  file: string;
  line: number;
  column: number;
}

export interface Failure {
  name: string;
  message: string;
  diff?: string;
  frames: Frame[];
}

export interface TestResult {
  id: string;
  /** Its suites, then itself. */
  names: string[];
  status: 'pending' | 'running' | 'passed' | 'failed' | 'skipped' | 'todo';
  durationMs?: number;
  errors: Failure[];
}

/** A file that did not load, or a suite whose hook failed. The file itself has no names. */
export interface SuiteFailure {
  names: string[];
  errors: Failure[];
}

/** The requests about one assignment. */
export interface Service {
  assignment(): Assignment;
  resolve(specifier: string, importer: string): Target;
  transform(id: string): string;
  /** The file in a `__mocks__` folder that stands in for a module. */
  redirect(target: Target, specifier: string): string | null;
  /** The frames that are in the project's sources, as people wrote them. */
  mapFrames(frames: Frame[]): Frame[];
  shape(builtin: string): Shape;
  /** Calls a function of one of Node's modules. Bytes travel as `{ base64 }`. */
  node(builtin: string, member: string[], args: unknown[]): unknown;
  snapshotPath(testPath: string): string;
  saveSnapshot(path: string, text: string | null): void;
  addCoverage(counts: object): void;
}
