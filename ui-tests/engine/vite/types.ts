/** What this program exchanges with `src/modules/vite/node.rs`, and the parts of Vite 4 to 8 that it uses. */

export interface Request {
  /** Vite's entry file. */
  vite: string;
  /** The folder of the config. */
  dir: string;
  config: string;
  mode: string;
  nodeEnv: string;
  /** Modules to transform beside the page, with all that they import. */
  roots: string[];
  /** Importers and specifiers to resolve. */
  imports: [string, string][];
  /** Modules that are cached. */
  known: string[];
}

export interface Module {
  code: string;
  map: string;
}

/** A module's name for each specifier, or null where Vite finds none. */
export type Imports = Record<string, string | null>;

export interface Graph {
  modules: Record<string, Module>;
  imports: Record<string, Imports>;
  errors: Record<string, string>;
}

export interface Plugin {
  name: string;
  [hook: string]: unknown;
}

export interface UserConfig {
  plugins?: unknown[];
  [option: string]: unknown;
}

export interface Environment {
  resolve: { conditions: string[]; dedupe: string[] };
  optimizeDeps: { include?: string[]; exclude?: string[]; noDiscovery?: boolean; disabled?: boolean };
}

export interface ResolvedConfig extends Environment {
  root: string;
  base: string;
  publicDir: string;
  env: Record<string, unknown>;
  envDir?: string | false;
  envPrefix?: string | string[];
  define?: Record<string, unknown>;
  plugins: Plugin[];
  server: { hmr: unknown };
  resolve: Environment['resolve'] & { alias: { find: string | RegExp; replacement: string }[] };
  environments?: { client: Environment };
}

export interface Resolved {
  id: string;
  external?: unknown;
  meta?: Record<string, { noResolved?: boolean }>;
}

export interface Server {
  config: ResolvedConfig;
  pluginContainer: {
    resolveId(id: string, importer?: string): Promise<Resolved | null>;
    buildStart?(options: object): Promise<void>;
  };
  transformRequest(url: string): Promise<{ code: string; map: { mappings: string } | null } | null>;
  transformIndexHtml(url: string, html: string): Promise<string>;
}

export interface Vite {
  version: string;
  createServer(config: UserConfig): Promise<Server>;
  mergeConfig(defaults: UserConfig, overrides: UserConfig): UserConfig;
  loadConfigFromFile(env: object, file: string): Promise<{ config: UserConfig; dependencies: string[] } | null>;
}
