// TestCafe cannot attach, so it launches the browser that the harness found. It cannot drive the headless shell in a
// container, so in place of that it looks for the full Chromium.
const found = process.env.BENCH_BROWSER;
const browser = /headless.shell/.test(found) ? 'chromium' : `chromium:${found}`;
// As root, Chromium needs --no-sandbox.
const flags = process.getuid?.() === 0 ? ' --no-sandbox' : '';

module.exports = {
  src: 'tests',
  hostname: 'localhost',
  browsers: [`${browser}:headless --disable-gpu${flags}`],
};
