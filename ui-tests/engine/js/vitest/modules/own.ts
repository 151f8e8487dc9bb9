/** Vitest's own packages, in the version that the project has installed. */

import { job, needsNode } from '../worker';
import type { Namespace } from './namespace';
import { findsPackage, importPackage } from './packages';

/** Up to Vitest 4 these are in packages of their own, and have moved between them. The first that has one counts. */
const PACKAGES = {
  startTests: ['@vitest/runner'],
  processError: ['@vitest/utils/error'],
  setSafeTimers: ['@vitest/utils/timers', '@vitest/utils'],
  format: ['@vitest/utils/display', '@vitest/utils'],
  stringify: ['@vitest/utils/display', '@vitest/utils'],
  createMockInstance: ['@vitest/spy'],
  mockObject: ['@vitest/mocker'],
  VitestTestRunner: ['vitest/runners'],
};

const manifest = (): string => `${job.assignment.vitestDir}/package.json`;

export const vitestMajor = (): number => parseInt(job.assignment.vitestVersion);

export const vitestApi = (): Namespace => importPackage(manifest(), 'vitest');

/** Vitest 5 has most of its packages built in. Copies of them that are installed beside it share no state with it. */
function builtIn(name: string): unknown {
  if (vitestMajor() < 5) return undefined;
  const internals = importPackage(manifest(), 'vitest/internal/browser');
  return internals[name] ?? (internals.SpyModule as Namespace)[name];
}

function inPackages(name: keyof typeof PACKAGES): unknown {
  const specifier = PACKAGES[name].find((it) => findsPackage(manifest(), it) && name in importPackage(manifest(), it));
  return specifier && importPackage(manifest(), specifier)[name];
}

export function fromVitest<T>(name: keyof typeof PACKAGES): T {
  return (builtIn(name) ?? inPackages(name) ?? needsNode(`${name} of Vitest ${job.assignment.vitestVersion}`)) as T;
}
