import { defineConfig } from '@playwright/test';

const port = 43117;

export default defineConfig({
  testDir: 'e2e',
  use: { launchOptions: { executablePath: process.env.CHROMIUM_PATH } },
  webServer: { command: `vite --port ${port} --strictPort`, port },
});
