// The settings tab.
import { expect, test } from '@delacour/warden-e2e';
import { settings, signIn } from './steps';

test.use(settings);

test('settings shows the account, toggles switches and signs out', async (fixtures) => {
  const { screen } = fixtures;
  await signIn(fixtures, 'grace@example.com');
  await screen.getByTestId('tab-settings').tap({ until: screen.getByTestId('settings-email') });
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
