// The welcome pages.
import { test } from '@e2e-dev/mobile';
import { expect } from 'e2e';
import { launch, leaveWelcome } from './steps';

test('onboarding steps through to sign-in', async ({ app, screen }) => {
  await launch({ app, screen });
  await expect(screen.getByTestId('welcome-title')).toHaveText('Welcome');
  await leaveWelcome(screen);
});
