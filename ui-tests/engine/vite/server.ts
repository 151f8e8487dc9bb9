/** Starts the project's Vite as a dev server that listens nowhere, watches nothing and leaves imports as written. */

import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { noteFile, noteVariablesIn } from './inputs.js';
import type { Plugin, Request, ResolvedConfig, Server, UserConfig, Vite } from './types.js';

/** Plugins that check code, serve HTTPS or start programs, and have no part in what a module becomes. */
const LEFT_OUT = /checker|eslint|stylelint|oxlint|biome|mkcert|basic-ssl|electron|cloudflare|sentry/;
/** The host resolves imports, and has `import.meta.env` and `process.env`, by itself. */
const SWITCHED_OFF = ['vite:import-analysis', 'vite:client-inject'];

export interface Started {
  server: Server;
  /** JavaScript to an ESTree program. */
  parse(code: string): object;
}

interface PluginContext {
  parse(code: string): object;
  addWatchFile(file: string): void;
}

async function flatten(option: unknown): Promise<Plugin[]> {
  const value = await option;
  if (Array.isArray(value)) return (await Promise.all(value.map(flatten))).flat();
  return value ? [value as Plugin] : [];
}

async function loadConfig(vite: Vite, { config, mode }: Request): Promise<UserConfig> {
  const loaded = await vite.loadConfigFromFile({ command: 'serve', mode, isSsrBuild: false }, config);
  if (!loaded) return {};
  for (const file of [config, ...loaded.dependencies]) {
    noteFile(file);
    if (fs.existsSync(file)) noteVariablesIn(fs.readFileSync(file, 'utf8'));
  }
  return loaded.config;
}

function adjust(config: ResolvedConfig, vite: Vite, request: Request): void {
  const [major, minor] = vite.version.split('.').map(Number);
  for (const plugin of config.plugins) if (SWITCHED_OFF.includes(plugin.name)) plugin.transform = (): null => null;
  for (const environment of [config, ...Object.values(config.environments ?? {})]) {
    Object.assign(
      environment.optimizeDeps,
      { include: [], noDiscovery: true },
      major < 5 || (major === 5 && minor < 1) ? { disabled: true } : {},
    );
    // Solid's plugin asks for its development build whenever Vite serves.
    if (request.nodeEnv === 'production') {
      environment.resolve.conditions = environment.resolve.conditions.filter((name) => name !== 'development');
    }
  }
  // Before 5.3 there is no `ws: false`, and a socket would be opened unless there is a server to attach to.
  if (major < 5 || (major === 5 && minor < 3)) config.server.hmr = { server: http.createServer() };
}

/** Files that a plugin declares. It may have read them in native code, where `inputs.ts` does not see it. */
function watchDeclaredFiles(context: PluginContext): void {
  let owner = context;
  while (!Object.hasOwn(owner, 'addWatchFile')) owner = Object.getPrototypeOf(owner) as PluginContext;
  const original = owner.addWatchFile;
  owner.addWatchFile = function (file: string): void {
    noteFile(file);
    original.call(this, file);
  };
}

export async function start(vite: Vite, request: Request): Promise<Started> {
  const own = await loadConfig(vite, request);
  let parse: Started['parse'] | undefined;
  const ours: Plugin = {
    name: 'timetrial',
    enforce: 'post',
    configResolved: (config: ResolvedConfig): void => adjust(config, vite, request),
    transform: {
      order: 'pre',
      handler(this: PluginContext): void {
        if (!parse) watchDeclaredFiles(this);
        parse ??= this.parse.bind(this);
      },
    },
  };
  const plugins = (await flatten(own.plugins)).filter(({ name }) => !LEFT_OUT.test(name));
  const server = await vite.createServer({
    ...own,
    root: path.resolve(request.dir, (own.root as string | undefined) ?? '.'),
    configFile: false,
    mode: request.mode,
    logLevel: 'warn',
    clearScreen: false,
    appType: 'custom',
    cacheDir: fileURLToPath(new URL('cache', import.meta.url)),
    plugins: [...plugins, ours],
    server: {
      middlewareMode: true,
      hmr: false,
      ws: false,
      watch: null,
      preTransformRequests: false,
      fs: { strict: false },
    },
  });
  // Vite 6 and later would do this with the first request, and earlier ones have done it.
  await server.pluginContainer.buildStart?.({});
  return { server, parse: (code) => parse!(code) };
}
