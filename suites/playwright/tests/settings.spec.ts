import { test } from './fixtures';

test('settings shows the account, toggles switches and signs out', async ({ app }) => {
  await app.signIn('grace@example.com');
  await app.tap('tab-settings');
  await app.expectVisible('settings-email');
  await app.expectText('settings-email', 'grace@example.com');

  await app.expectText('settings-notifications-state', 'On');
  await app.tap('settings-notifications');
  await app.expectText('settings-notifications-state', 'Off');

  await app.tap('settings-dark-mode');
  await app.expectText('settings-dark-mode-state', 'On');
  await app.tap('settings-dark-mode');

  await app.tap('settings-sign-out');
  await app.expectVisible('welcome-screen');
});
