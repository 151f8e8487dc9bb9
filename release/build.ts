// Builds this platform's release archive and npm packages. See docs/install.md.
//   node release/build.ts [--out DIR] [--programs DIR] [--launcher-only]
import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { stripTypeScriptTypes } from 'node:module';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { parseArgs } from 'node:util';

import { type Crate, notices } from './notices.ts';

const ROOT = dirname(import.meta.dirname);
const PROGRAMS = ['timetrial-bench', 'timetrial-e2e', 'timetrial-ui'];
const FEATURES = ['--features', 'timetrial-ui/gpu,timetrial-ui/window'];
/** Rust's name for each of Node's platforms. */
const TARGETS: Record<string, string> = {
  'linux-x64': 'x86_64-unknown-linux-gnu',
  'linux-arm64': 'aarch64-unknown-linux-gnu',
  'darwin-x64': 'x86_64-apple-darwin',
  'darwin-arm64': 'aarch64-apple-darwin',
};

interface Metadata {
  packages: Crate[];
  target_directory: string;
}

interface Release {
  version: string;
  out: string;
  /** An empty folder of ours. */
  staging: string;
}

function output(program: string, args: string[], cwd: string = ROOT): string {
  return execFileSync(program, args, {
    cwd,
    encoding: 'utf8',
    maxBuffer: 1 << 28,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
}

function metadata(...args: string[]): Metadata {
  return JSON.parse(output('cargo', ['metadata', '--locked', '--format-version', '1', ...args])) as Metadata;
}

/** Cargo runs in the checkout, so it reads the flags in `.cargo/config.toml`, which `cargo install --git` does not. */
function compile(workspace: Metadata): string {
  output('cargo', ['build', '--release', '--locked', ...PROGRAMS.flatMap((name) => ['-p', name]), ...FEATURES]);
  return join(workspace.target_directory, 'release');
}

function folder(release: Release, name: string): string {
  const dir = join(release.staging, name);
  mkdirSync(dir);
  cpSync(join(ROOT, 'LICENSE'), join(dir, 'LICENSE'));
  return dir;
}

function pack(release: Release, dir: string, manifest: { name: string } & Record<string, unknown>): void {
  const whole = { version: release.version, license: 'MIT', ...manifest };
  writeFileSync(join(dir, 'package.json'), JSON.stringify(whole, null, 2) + '\n');
  const file = output('npm', ['pack', '--loglevel=error', '--pack-destination', release.out], dir).trim();
  console.log(join(release.out, file));
}

function packPrograms(release: Release, programs: string): void {
  const platform = `${process.platform}-${process.arch}`;
  const target = TARGETS[platform];
  if (!target) throw new Error(`there is no release for ${platform}, only for ${Object.keys(TARGETS).join(', ')}`);
  const name = `timetrial-${release.version}-${target}`;
  const archived = folder(release, name);
  const packaged = folder(release, 'programs');
  const licences = notices(metadata('--filter-platform', target, ...FEATURES).packages);
  for (const dir of [archived, packaged]) writeFileSync(join(dir, 'THIRD-PARTY-NOTICES'), licences);
  for (const program of PROGRAMS) {
    output('strip', ['-o', join(archived, program), join(programs, program)]);
    cpSync(join(archived, program), join(packaged, 'bin', program));
  }
  const archive = join(release.out, `${name}.tar.gz`);
  output('tar', ['-czf', archive, name], release.staging);
  console.log(archive);
  pack(release, packaged, {
    name: `@timetrial/${platform}`,
    description: `Timetrial's programs for ${platform}. Install the package timetrial`,
    os: [process.platform],
    cpu: [process.arch],
    libc: process.platform === 'linux' ? ['glibc'] : undefined,
    preferUnplugged: true,
  });
}

function packTypes(release: Release, programs: string): void {
  const dir = folder(release, 'types');
  writeFileSync(join(dir, 'index.d.ts'), output(join(programs, 'timetrial-ui'), ['types']));
  const description = "The types of Timetrial's UI test API. timetrial-ui provides the module itself";
  pack(release, dir, { name: '@timetrial/test', description, types: 'index.d.ts' });
}

/** It depends only on the platforms whose packages are there, so that npm asks no registry for the others. */
function packLauncher(release: Release): void {
  const isPacked = (platform: string): boolean =>
    existsSync(join(release.out, `timetrial-${platform}-${release.version}.tgz`));
  const platforms = Object.keys(TARGETS).filter(isPacked);
  if (platforms.length === 0) throw new Error(`${release.out} has no package of programs for ${release.version}`);
  const dir = folder(release, 'launcher');
  writeFileSync(
    join(dir, 'launcher.js'),
    stripTypeScriptTypes(readFileSync(join(ROOT, 'release/launcher.ts'), 'utf8')),
  );
  for (const program of PROGRAMS) {
    const script = `#!/usr/bin/env node\nimport { launch } from './launcher.js';\n\nlaunch('${program}');\n`;
    writeFileSync(join(dir, `${program}.js`), script, { mode: 0o755 });
  }
  cpSync(join(ROOT, 'README.md'), join(dir, 'README.md'));
  pack(release, dir, {
    name: 'timetrial',
    description: 'Times e2e frameworks, tests Claude Code plugins, and runs UI tests without a browser',
    type: 'module',
    engines: { node: '>=18' },
    bin: Object.fromEntries(PROGRAMS.map((program) => [program, `${program}.js`])),
    optionalDependencies: Object.fromEntries(platforms.map((platform) => [`@timetrial/${platform}`, release.version])),
  });
}

const { values: options } = parseArgs({
  options: { out: { type: 'string' }, programs: { type: 'string' }, 'launcher-only': { type: 'boolean' } },
});
const workspace = metadata('--no-deps');
const release: Release = {
  version: workspace.packages.find((crate) => crate.name === 'timetrial')!.version,
  out: resolve(options.out ?? join(workspace.target_directory, 'dist')),
  staging: mkdtempSync(join(tmpdir(), 'timetrial-release-')),
};
try {
  mkdirSync(release.out, { recursive: true });
  if (!options['launcher-only']) {
    const programs = options.programs ? resolve(options.programs) : compile(workspace);
    packPrograms(release, programs);
    packTypes(release, programs);
  }
  packLauncher(release);
} finally {
  rmSync(release.staging, { recursive: true });
}
