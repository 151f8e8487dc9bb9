// TestCafe cannot attach, so it launches the browser that the harness found. As root, Chromium needs --no-sandbox.
const flags = process.getuid?.() === 0 ? ' --no-sandbox' : '';

module.exports = {
  src: 'tests',
  hostname: 'localhost',
  browsers: [`chromium:${process.env.BENCH_BROWSER}:headless --disable-gpu${flags}`],
};
