import type { TestProject } from 'vitest/node';

export default function setup(project: TestProject): void {
  project.provide('currency', 'EUR');
  project.provide('startedAt', Date.now());
}
