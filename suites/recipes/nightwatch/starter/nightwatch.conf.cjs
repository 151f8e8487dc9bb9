// Attaches to the harness's browser, through a chromedriver of the same version on PATH.
module.exports = {
  src_folders: ['tests'],
  usage_analytics: { enabled: false },
  webdriver: { start_process: true, server_path: 'chromedriver', log_path: false },
  test_settings: {
    default: {
      desiredCapabilities: {
        browserName: 'chrome',
        'goog:chromeOptions': { debuggerAddress: new URL(process.env.BENCH_CDP_URL).host },
      },
    },
  },
};
