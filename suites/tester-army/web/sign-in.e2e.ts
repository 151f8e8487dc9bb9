import { expect } from 'e2e';
import { test } from './example-app';

test('invalid email and short password show field errors', async ({ example, screen }) => {
  await example.openSignIn();
  await example.submit('not-an-email', 'password1');
  await expect(screen.getByTestId('sign-in-email-error')).toHaveText('Enter a valid email address.');

  await example.submit('ada@example.com', 'short');
  await expect(screen.getByTestId('sign-in-password-error')).toHaveText('Password must be at least 8 characters.');
});

test('a locked account shows the form alert', async ({ example, screen }) => {
  await example.openSignIn();
  await example.submit('locked@example.com', 'password1');
  await expect(screen.getByTestId('sign-in-error')).toBeVisible();
  await expect(screen.getByTestId('sign-in-error')).toHaveText('This account is locked. Try another email.');
});

test('valid credentials land on todos', async ({ example, screen }) => {
  await example.signIn('Ada@Example.com');
  await expect(screen.getByTestId('todos-remaining')).toHaveText('1 left');
});
