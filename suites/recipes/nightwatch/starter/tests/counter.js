/* global beforeEach, describe, it */
describe('counter', () => {
  beforeEach((browser) => browser.url(process.env.BENCH_APP_URL));

  it('starts at zero', (browser) => {
    browser.assert.textEquals('output', '0');
  });

  it('counts clicks', (browser) => {
    browser.click('button').click('button').assert.textEquals('output', '2');
  });
});
