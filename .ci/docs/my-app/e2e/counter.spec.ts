import { expect, test } from '@playwright/test';

test('a click adds one', async ({ page }) => {
  await page.goto('/');
  await page.getByRole('button', { name: 'Add one' }).click();
  await expect(page.getByRole('heading')).toHaveText('Count: 1');
});
