// The harness serves the app and owns the browser; fixtures.ts attaches to it.
import { defineConfig } from '@playwright/test';

export default defineConfig({
  testDir: 'tests',
  workers: 1,
  retries: 0,
  timeout: 120_000,
  use: { baseURL: process.env.BENCH_APP_URL, actionTimeout: 10_000 },
});
