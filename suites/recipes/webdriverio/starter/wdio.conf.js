// Attaches to the harness's browser, through a chromedriver of the same version on PATH.
import { execSync } from 'node:child_process';

export const config = {
  specs: ['./tests/*.js'],
  framework: 'mocha',
  logLevel: 'error',
  autoXvfb: false,
  baseUrl: process.env.BENCH_APP_URL,
  capabilities: [
    {
      browserName: 'chrome',
      'wdio:chromedriverOptions': {
        binary: execSync('command -v chromedriver', { encoding: 'utf8' }).trim(),
        allowedIps: ['127.0.0.1'],
      },
      'goog:chromeOptions': {
        binary: process.env.BENCH_BROWSER,
        debuggerAddress: new URL(process.env.BENCH_CDP_URL).host,
      },
    },
  ],
};
