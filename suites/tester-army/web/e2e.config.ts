// The harness serves the app and owns the browser. No test calls `agent`, so no model is configured.
import { web } from '@e2e-dev/web';
import type { E2EConfig } from 'e2e';

function required(name: string): string {
  const value = process.env[name];
  if (!value) throw new Error(`${name} is not set: the benchmark harness provides it`);
  return value;
}

export default {
  tests: '*.e2e.ts',
  workers: 1,
  retries: 0,
  actionTimeout: 10_000,
  targets: [
    {
      name: 'web',
      app: { url: required('BENCH_APP_URL') },
      engine: web({ connect: { cdpEndpoint: () => required('BENCH_CDP_URL') } }),
    },
  ],
} satisfies E2EConfig;
