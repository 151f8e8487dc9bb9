import { expect } from 'e2e';
import { test } from './example-app';

test('settings shows the account, toggles switches and signs out', async ({ example, screen }) => {
  await example.signIn('grace@example.com');
  await screen.getByTestId('tab-settings').tap();
  await expect(screen.getByTestId('settings-email')).toBeVisible();
  await expect(screen.getByTestId('settings-email')).toHaveText('grace@example.com');

  await expect(screen.getByTestId('settings-notifications-state')).toHaveText('On');
  await screen.getByTestId('settings-notifications').tap();
  await expect(screen.getByTestId('settings-notifications-state')).toHaveText('Off');

  await screen.getByTestId('settings-dark-mode').tap();
  await expect(screen.getByTestId('settings-dark-mode-state')).toHaveText('On');
  await screen.getByTestId('settings-dark-mode').tap();

  await screen.getByTestId('settings-sign-out').tap();
  await expect(screen.getByTestId('welcome-screen')).toBeVisible();
});
