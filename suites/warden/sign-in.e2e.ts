// The sign-in form.
import { expect, test } from '@delacour/warden-e2e';
import { openSignIn, settings, signIn, submit } from './steps';

test.use(settings);

test('invalid email and short password show field errors', async (fixtures) => {
  const { screen } = fixtures;
  await openSignIn(fixtures);
  await submit(fixtures, 'not-an-email', 'password1');
  await expect(screen.getByTestId('sign-in-email-error')).toHaveText('Enter a valid email address.');
  await submit(fixtures, 'ada@example.com', 'short');
  await expect(screen.getByTestId('sign-in-password-error')).toHaveText('Password must be at least 8 characters.');
});

test('a locked account shows the form alert', async (fixtures) => {
  const { screen } = fixtures;
  await openSignIn(fixtures);
  await submit(fixtures, 'locked@example.com', 'password1');
  await expect(screen.getByTestId('sign-in-error')).toBeVisible();
  await expect(screen.getByTestId('sign-in-error')).toHaveText('This account is locked. Try another email.');
});

test('valid credentials land on todos', async (fixtures) => {
  const { screen } = fixtures;
  await signIn(fixtures, 'Ada@Example.com');
  await expect(screen.getByTestId('todos-remaining')).toHaveText('1 left');
});
