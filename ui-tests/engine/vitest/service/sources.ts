/** Resolves and transforms a project's files with the Vite server that its Vitest made. */

import { existsSync, readdirSync } from 'node:fs';
import { isBuiltin, SourceMap, type SourceMapPayload, type SourceMapping } from 'node:module';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Frame, Target } from '../../js/vitest/protocol.ts';
import { type Project, serverOf, type Transformed, type ViteEnvironment } from './vitest.ts';

const TEST_API = '@timetrial/test';
const VITEST_OWN = /\/node_modules\/(?:vitest|@vitest\/[^/]+)\/(?!.*\/node_modules\/)/;

function remember<T>(memory: Map<string, T>, key: string, make: () => T): T {
  if (!memory.has(key)) memory.set(key, make());
  return memory.get(key)!;
}

/** Undoes what Vite does to an id so that a browser can ask for it. */
function idOfUrl(url: string): string {
  if (url.startsWith('file://')) return fileURLToPath(url);
  const [file, query = ''] = url
    .replace(/^\/@id\//, '')
    .replace(/^__x00__/, '\0')
    .replace(/^__vite-browser-external:/, '')
    .replace(/^\/@fs\//, '/')
    .split(/\?(.*)/s);
  const kept = query.split('&').filter((part) => !/^(import|[vt]=\w+|)$/.test(part));
  return kept.length > 0 ? `${file}?${kept.join('&')}` : file;
}

const isBare = (specifier: string): boolean => /^[\w@]/.test(specifier);

function mockFileFor(stem: string): string | null {
  const named = (dir: string, name: string): string | undefined => {
    const entries = existsSync(dir) ? readdirSync(dir, { withFileTypes: true }) : [];
    const found = entries.find((entry) => !entry.isDirectory() && path.parse(entry.name).name === name);
    return found && path.join(dir, found.name);
  };
  return named(path.dirname(stem), path.basename(stem)) ?? named(stem, 'index') ?? null;
}

export class Sources {
  #project: Project;
  #ssr: boolean;
  #environment: ViteEnvironment;
  #targets = new Map<string, Promise<Target>>();
  #transforms = new Map<string, Promise<string>>();
  #maps = new Map<string, object | null | undefined>();
  #written = new Map<string, Target['written']>();

  constructor(project: Project, ssr: boolean) {
    const server = serverOf(project);
    this.#project = project;
    this.#ssr = ssr;
    this.#environment = project.vitenode ? server : server.environments[ssr ? 'ssr' : 'client'];
    this.#watchResolutions();
  }

  /**
   * Makes `@timetrial/test` resolve, which no project has installed. Also keeps the names of packages, which Vite
   * replaces with the paths of their builds for Node, for browser mode.
   */
  #watchResolutions(): void {
    const environment = serverOf(this.#project).environments?.[this.#ssr ? 'ssr' : 'client'] ?? this.#environment;
    const container = environment.pluginContainer;
    const resolveId = container.resolveId.bind(container);
    container.resolveId = async (specifier, importer, options) => {
      if (specifier === TEST_API || specifier === `\0${TEST_API}`) return { id: `\0${TEST_API}` };
      const found = await resolveId(specifier, importer, options);
      const name = specifier.split('/', specifier.startsWith('@') ? 2 : 1).join('/');
      const isPackage = isBare(specifier) && found?.id.includes(`/node_modules/${name}/`);
      if (found && importer && isPackage && this.#project.config.browser?.enabled) {
        this.#written.set(idOfUrl(found.id), { specifier, importer });
      }
      return found;
    };
  }

  resolve(specifier: string, importer: string): Promise<Target> {
    const key = specifier.startsWith('/') ? specifier : `${specifier}\n${importer}`;
    return remember(this.#targets, key, () => this.#resolve(idOfUrl(specifier), importer));
  }

  async #resolve(request: string, importer: string): Promise<Target> {
    if (/^\/?@vite\/(client|env)$/.test(request)) return { kind: 'builtin', id: '@vite/client' };
    if (isBuiltin(request)) return { kind: 'builtin', id: request.replace(/^node:/, '') };
    if (request.startsWith('\0')) return { kind: 'source', id: request };
    const found = await this.#environment.pluginContainer.resolveId(request, importer, { ssr: this.#ssr });
    if (!found) {
      return { kind: 'missing', id: request.startsWith('.') ? path.join(path.dirname(importer), request) : request };
    }
    const id = idOfUrl(found.id);
    if (isBuiltin(id)) return { kind: 'builtin', id: id.replace(/^node:/, '') };
    const external =
      VITEST_OWN.test(id) || (await (this.#project.vitenode ?? this.#project._resolver).shouldExternalize(id));
    if (!external) return { kind: 'source', id };
    return { kind: 'package', id: external === true ? id : idOfUrl(external), written: this.#written.get(id) };
  }

  /** The body of an async function, in the form that Vite's module runner evaluates. */
  transform(id: string): Promise<string> {
    return remember(this.#transforms, id, async () => {
      const result = await this.#transform(id);
      if (!result) throw new Error(`Failed to load ${id}`);
      this.#maps.set(id, result.map);
      return result.code.replace(/^#!/, '//').replace(/\n\/\/# sourceMappingURL=data:.*\n?$/, '');
    });
  }

  async #transform(id: string): Promise<Transformed | null> {
    const result = await this.#environment.transformRequest(id, { ssr: this.#ssr });
    // Before Vitest 4, and for a browser since Vitest 5, Vite leaves the imports and exports in.
    const isForRunner = this.#project.vitenode ? this.#ssr : this.#environment.config.dev?.moduleRunnerTransform;
    const isPlainModule = result && !isForRunner;
    return isPlainModule ? serverOf(this.#project).ssrTransform(result.code, result.map, id) : result;
  }

  redirect(target: Target, specifier: string): string | null {
    if (target.kind !== 'source' || target.id.includes('/node_modules/')) {
      return mockFileFor(path.join(this.#project.config.root, '__mocks__', specifier.replace(/^node:/, '')));
    }
    const file = path.join(path.dirname(target.id), '__mocks__', path.basename(target.id));
    return existsSync(file) ? file : null;
  }

  mapFrames(frames: Frame[]): Frame[] {
    return frames.flatMap((frame) => {
      const map = this.#maps.get(frame.file) as SourceMapPayload | undefined;
      if (!map?.mappings || frame.file.includes('/node_modules/')) return [];
      // The host puts one line before the code.
      const entry: Partial<SourceMapping> = new SourceMap(map).findEntry(frame.line - 2, frame.column - 1);
      if (entry.originalLine === undefined || entry.originalColumn === undefined) return [];
      const file = frame.file.split('?')[0];
      return [{ function: frame.function, file, line: entry.originalLine + 1, column: entry.originalColumn + 1 }];
    });
  }
}
