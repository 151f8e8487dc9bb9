/** Vitest's own packages, in the version that the project has installed. */

import { job } from '../worker';
import { importPackage } from './packages';

/** An export of the first of these modules that has it. Vitest has moved several between versions. */
export function fromVitest<T>(name: string, ...specifiers: string[]): T {
  const { vitestDir } = job.assignment;
  for (const specifier of specifiers) {
    try {
      const module = importPackage(`${vitestDir}/package.json`, specifier);
      if (name in module) return module[name] as T;
    } catch (error) {
      if (!String(error).includes(`Cannot find module '${specifier}'`)) throw error;
    }
  }
  throw new Error(`this version of Vitest is not supported: ${specifiers.join(' or ')} must export ${name}`);
}

export function vitestApi(): Record<string, unknown> {
  return importPackage(`${job.assignment.vitestDir}/package.json`, 'vitest');
}
