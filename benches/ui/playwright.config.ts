import { defineConfig } from '@playwright/test';

export default defineConfig({
  testDir: process.env.SPECS,
  reporter: 'dot',
  use: { viewport: { width: 1024, height: 720 }, launchOptions: { executablePath: process.env.BROWSER_PROGRAM } },
});
