import { expect } from 'e2e';
import { test } from './example-app';

test('onboarding steps through to sign-in', async ({ example, screen }) => {
  await example.launch();
  await expect(screen.getByTestId('welcome-title')).toHaveText('Welcome');
  await example.finishOnboarding();
});
