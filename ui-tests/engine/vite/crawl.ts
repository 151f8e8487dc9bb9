/** Transforms modules and all that they import, up to the plain JavaScript of packages, which the host loads itself. */

import fs from 'node:fs';
import path from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { noteFile } from './inputs.js';
import type { Started } from './server.js';
import type { Graph, Module, Request } from './types.js';

/** These two are also in `src/modules/vite/mod.rs`. */
const VIRTUAL = 'vite:';
const CLIENT = 'timetrial:/loader/vite-client.ts';
const NUL = '__x00__';
const DEV_RUNTIME = `${VIRTUAL}timetrial/jsx-dev-runtime`;
const STYLE = /\.(css|less|sass|scss|styl|stylus|pcss|postcss|sss)($|\?)/;
const PLAIN_PACKAGE_FILE = /\/node_modules\/[^?]*\.([cm]?js|json)$/;
const HOT_RELOAD = /<script type="module"( src="[^"]*\/@vite\/client">|>[^<]*\/@react-refresh[^<]*)<\/script>/g;
const ORIGIN = 'http://localhost';
/** Follows the path of an HTML file that is asked for as a page, and not imported. */
const PAGE = '?page';

interface SyntaxNode {
  type?: string;
  source?: { raw?: string; value?: unknown; quasis?: { value: { cooked: string } }[] };
}

interface Import {
  specifier: string;
  /** The string literal, as it is written. */
  raw?: string;
}

/** All imports that name their module in a literal. */
function importsOf(program: object): Import[] {
  const found: Import[] = [];
  const waiting = [program];
  while (waiting.length > 0) {
    const node = waiting.pop() as SyntaxNode;
    if (node.source && /^(Import|Export)/.test(node.type ?? '')) {
      const { raw, value, quasis } = node.source;
      const specifier = quasis?.length === 1 ? quasis[0].value.cooked : value;
      if (typeof specifier === 'string') found.push({ specifier, raw });
    }
    for (const child of Object.values(node)) if (child && typeof child === 'object') waiting.push(child);
  }
  return found;
}

/** Plugins import their helpers by ids that start with NUL, where QuickJS would end the name. Vite escapes them so too. */
function escapeId(module: Module, { specifier, raw }: Import): string {
  if (!specifier.startsWith('\0') || !raw) return specifier;
  const escaped = `/@id/${encodeURI(specifier.replace('\0', NUL))}`;
  module.code = module.code.replaceAll(raw, () => JSON.stringify(escaped));
  return escaped;
}

const fileOf = (name: string): string => name.split('?')[0];
const isFile = (file: string): boolean => !file.includes('\0') && fs.existsSync(file) && fs.statSync(file).isFile();
const idOf = (name: string): string =>
  name.startsWith(VIRTUAL) ? name.slice(VIRTUAL.length).replaceAll(NUL, '\0') : name;
const nameOf = (id: string): string =>
  path.isAbsolute(id) && isFile(fileOf(id)) ? id : VIRTUAL + id.replaceAll('\0', NUL);

export function describeError(error: unknown): string {
  const {
    message = String(error),
    frame = '',
    plugin,
    loc,
  } = Object(error) as Record<string, string | undefined> & {
    loc?: { file?: string; line: number; column: number };
  };
  const place = loc?.file && !message.includes(loc.file) ? `${loc.file}:${loc.line}:${loc.column}: ` : '';
  const text = `${place}${message}${message.includes(frame) ? '' : `\n${frame}`}`;
  return stripVTControlCharacters(plugin ? `[${plugin}] ${text}` : text).trimEnd();
}

export class Crawler {
  readonly graph: Graph = { modules: {}, imports: {}, errors: {} };
  readonly #seen: Set<string>;
  /** Style sheets come last, since those of Tailwind and UnoCSS depend on the modules that Vite has seen. */
  #sheets: string[] = [];
  readonly #pages = new Map<string, Promise<string>>();

  constructor(
    private readonly started: Started,
    private readonly request: Request,
  ) {
    this.#seen = new Set(request.known);
  }

  async run(): Promise<void> {
    const roots = [...(isFile(this.#pageFile) ? [this.#pageFile + PAGE] : []), ...this.request.roots];
    await Promise.all([
      ...roots.map((name) => this.#visit(name)),
      ...this.request.imports.map(([importer, specifier]) => this.#follow(importer, specifier)),
    ]);
    while (this.#sheets.length > 0) await Promise.all(this.#sheets.splice(0).map((name) => this.#add(name)));
  }

  async #visit(name: string): Promise<void> {
    if (this.#seen.has(name)) return;
    this.#seen.add(name);
    if (STYLE.test(name)) this.#sheets.push(name);
    else await this.#add(name);
  }

  async #add(name: string): Promise<void> {
    try {
      if (!name.startsWith(VIRTUAL)) noteFile(fileOf(name));
      const module = await this.#transform(name);
      this.graph.modules[name] = module;
      if (name.endsWith(PAGE)) return await this.#followPage(fileOf(name), module.code);
      if (name.endsWith('?direct')) return;
      const specifiers = new Set(this.#imports(module.code).map((found) => escapeId(module, found)));
      await Promise.all([...specifiers].map((specifier) => this.#follow(name, specifier)));
    } catch (error) {
      delete this.graph.modules[name];
      this.graph.errors[name] = describeError(error);
    }
  }

  /** Code that does not parse has none. The host says what is wrong with it, if it is ever imported. */
  #imports(code: string): Import[] {
    try {
      return importsOf(this.started.parse(code));
    } catch {
      return [];
    }
  }

  get #pageFile(): string {
    return path.join(this.started.server.config.root, 'index.html');
  }

  /** The path at which a page is served, without the base. */
  #pathOf(file: string): string {
    return `/${path.relative(this.started.server.config.root, file)}`;
  }

  #html(file: string): Promise<string> {
    if (!this.#pages.has(file)) {
      // Vite takes any other encoding for UTF-8, and keeps a byte order mark.
      const html = new TextDecoder().decode(fs.readFileSync(file));
      this.#pages.set(file, this.started.server.transformIndexHtml(this.#pathOf(file), html));
    }
    return this.#pages.get(file)!;
  }

  async #transform(name: string): Promise<Module> {
    if (name.endsWith(PAGE)) return { code: (await this.#html(fileOf(name))).replace(HOT_RELOAD, ''), map: '' };
    if (name.startsWith(DEV_RUNTIME)) return { code: devRuntime(name.slice(DEV_RUNTIME.length + 1)), map: '' };
    // Vite keeps a page's inline scripts from when it transformed the page.
    if (name.includes('html-proxy')) {
      const page = fileOf(idOf(name)).replace('\0', '');
      await this.#html([page, path.join(this.started.server.config.root, page)].find(isFile) ?? this.#pageFile);
    }
    const result = await this.started.server.transformRequest(idOf(name));
    if (!result) throw new Error('no plugin loads it');
    const code = STYLE.test(name) ? result.code.replace(/^import\.meta\.hot\.(accept|prune)\(.*/gm, '') : result.code;
    return { code, map: result.map?.mappings ? JSON.stringify(result.map) : '' };
  }

  /** The host asks for the scripts of every page as imports of `index.html`. */
  async #followPage(page: string, html: string): Promise<void> {
    const { base, root, publicDir } = this.started.server.config;
    const work: Promise<unknown>[] = [];
    for (const [tag, , double, single, bare] of html.matchAll(
      /<(script|link)\b[^>]*?\s(?:src|href)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))[^>]*>/gi,
    )) {
      const address = (double ?? single ?? bare).replaceAll('&amp;', '&');
      if (!URL.canParse(address, ORIGIN)) continue;
      const { origin, pathname, search } = new URL(address, ORIGIN + base + this.#pathOf(page).slice(1));
      const inside = pathname.startsWith(base) ? pathname.slice(base.length - 1) : pathname;
      const file = decodeURI(inside);
      if (origin !== ORIGIN || (publicDir && isFile(path.join(publicDir, file)))) continue;
      if (/\btype\s*=\s*["']?module/i.test(tag)) work.push(this.#follow(this.#pageFile, inside + search));
      else if (STYLE.test(file) && isFile(path.join(root, file))) {
        work.push(this.#visit(`${fs.realpathSync(path.join(root, file))}?direct`));
      }
    }
    await Promise.all(work);
  }

  async #follow(importer: string, specifier: string): Promise<void> {
    const name = await this.#resolve(importer, specifier).catch(() => null);
    (this.graph.imports[importer] ??= {})[specifier] = name;
    if (name !== null && name !== CLIENT && this.#needsVite(name)) await this.#visit(name);
  }

  async #resolve(importer: string, specifier: string): Promise<string | null> {
    if (/\/@vite\/(client|env)$/.test(specifier)) return CLIENT;
    if (this.request.nodeEnv === 'production' && specifier.endsWith('/jsx-dev-runtime')) {
      return `${DEV_RUNTIME}/${specifier.replace(/-dev-runtime$/, '-runtime')}`;
    }
    const id = specifier.startsWith('/')
      ? decodeURI(specifier)
          .replace(/^\/@id\//, '')
          .replace(NUL, '\0')
      : specifier;
    const from = importer.startsWith(DEV_RUNTIME) ? this.#pageFile : idOf(importer);
    const found = await this.started.server.pluginContainer.resolveId(id, from);
    if (found?.external) return null;
    // An alias or a plugin may lead to a file that does not exist, which is the host's to report.
    if (!found || found.meta?.['vite-alias']?.noResolved) return null;
    return nameOf(found.id.replace(/\?v=[\da-f]+$/, ''));
  }

  /** Framework plugins exclude a package from bundling when it ships source that they must compile. */
  #needsVite(name: string): boolean {
    const { exclude = [] } = this.started.server.config.optimizeDeps;
    return !PLAIN_PACKAGE_FILE.test(name) || exclude.some((item) => name.includes(`/node_modules/${item}/`));
  }
}

/** SWC's plugin always calls `jsxDEV` when Vite serves, and React's production build has none. */
function devRuntime(runtime: string): string {
  return `import { Fragment, jsx, jsxs } from ${JSON.stringify(runtime)};
export { Fragment };
export const jsxDEV = (type, props, key, isStatic) => (isStatic ? jsxs : jsx)(type, props, key);`;
}
