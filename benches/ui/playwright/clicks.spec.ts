import { expect, test } from '@playwright/test';

test('three clicks', async ({ page }, info) => {
  // The app is built beforehand and needs no server, so neither is in Playwright's time.
  await page.route('**', (route) => route.fulfill({ path: `app/dist${new URL(route.request().url()).pathname}` }));
  await page.goto('http://localhost/index.html');
  for (let click = 0; click < 3; click++) await page.locator('#increment').click();
  await expect(page.getByText('Count: 3')).toBeVisible();
  await page.screenshot({ path: info.outputPath('count.png') });
});
