import { defineConfig } from '@playwright/test';

export default defineConfig({
  testMatch: 'flow.spec.ts',
  reporter: 'dot',
  workers: 1,
  timeout: 300_000,
  use: {
    baseURL: process.env.APP_URL,
    actionTimeout: 30_000,
    locale: 'en-US',
    timezoneId: 'UTC',
    launchOptions: {
      executablePath: process.env.BROWSER_PROGRAM,
      // The host has no network either.
      args: ['--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'],
    },
  },
  expect: { timeout: 30_000 },
});
