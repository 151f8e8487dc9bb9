import { expect } from '@playwright/test';
import { test } from './fixtures';

test('starts at zero', async ({ page }) => {
  await page.goto('/');
  await expect(page.getByTestId('count')).toHaveText('0');
});

test('counts clicks', async ({ page }) => {
  await page.goto('/');
  await page.getByRole('button', { name: 'Add one' }).click({ clickCount: 2 });
  await expect(page.getByTestId('count')).toHaveText('2');
});
