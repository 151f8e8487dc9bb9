/* global $, beforeEach, browser, expect, it */
beforeEach(() => browser.url('/'));

it('starts at zero', async () => {
  await expect($('output')).toHaveText('0');
});

it('counts clicks', async () => {
  await $('button').click();
  await $('button').click();
  await expect($('output')).toHaveText('2');
});
