// The settings tab.
import { test } from '@e2e-dev/mobile';
import { expect } from 'e2e';
import { signIn, tapUntil } from './steps';

test('settings shows the account, toggles switches and signs out', async ({ app, screen }) => {
  await signIn({ app, screen }, 'grace@example.com');
  await tapUntil(screen.getByTestId('tab-settings'), screen.getByTestId('settings-email'));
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
