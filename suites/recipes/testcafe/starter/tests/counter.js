/* global fixture, test */
import { Selector } from 'testcafe';

fixture('counter').page(process.env.BENCH_APP_URL);

test('starts at zero', async (t) => {
  await t.expect(Selector('output').textContent).eql('0');
});

test('counts clicks', async (t) => {
  await t.click('button').click('button');
  await t.expect(Selector('output').textContent).eql('2');
});
