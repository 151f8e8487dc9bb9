// The welcome pages.
import { expect, test } from '@delacour/warden-e2e';
import { launch, leaveWelcome, settings } from './steps';

test.use(settings);

test('onboarding steps through to sign-in', async (fixtures) => {
  const { screen } = fixtures;
  await launch(fixtures);
  await expect(screen.getByTestId('welcome-title')).toHaveText('Welcome');
  await leaveWelcome(fixtures);
});
