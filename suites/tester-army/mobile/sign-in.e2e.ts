// The sign-in form.
import { test } from '@e2e-dev/mobile';
import { expect } from 'e2e';
import { openSignIn, signIn, submit } from './steps';

test('invalid email and short password show field errors', async ({ app, screen }) => {
  await openSignIn({ app, screen });
  await submit(screen, 'not-an-email', 'password1');
  await expect(screen.getByTestId('sign-in-email-error')).toHaveText('Enter a valid email address.');
  await submit(screen, 'ada@example.com', 'short');
  await expect(screen.getByTestId('sign-in-password-error')).toHaveText('Password must be at least 8 characters.');
});

test('a locked account shows the form alert', async ({ app, screen }) => {
  await openSignIn({ app, screen });
  await submit(screen, 'locked@example.com', 'password1');
  await expect(screen.getByTestId('sign-in-error')).toBeVisible();
  await expect(screen.getByTestId('sign-in-error')).toHaveText('This account is locked. Try another email.');
});

test('valid credentials land on todos', async ({ app, screen }) => {
  await signIn({ app, screen }, 'Ada@Example.com');
  await expect(screen.getByTestId('todos-remaining')).toHaveText('1 left');
});
