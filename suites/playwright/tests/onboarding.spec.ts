import { test } from './fixtures';

test('onboarding steps through to sign-in', async ({ app }) => {
  await app.launch();
  await app.expectText('welcome-title', 'Welcome');
  await app.finishOnboarding();
});
