import { test } from './fixtures';

test('invalid email and short password show field errors', async ({ app }) => {
  await app.openSignIn();
  await app.submit('not-an-email', 'password1');
  await app.expectText('sign-in-email-error', 'Enter a valid email address.');

  await app.submit('ada@example.com', 'short');
  await app.expectText('sign-in-password-error', 'Password must be at least 8 characters.');
});

test('a locked account shows the form alert', async ({ app }) => {
  await app.openSignIn();
  await app.submit('locked@example.com', 'password1');
  await app.expectVisible('sign-in-error');
  await app.expectText('sign-in-error', 'This account is locked. Try another email.');
});

test('valid credentials land on todos', async ({ app }) => {
  await app.signIn('Ada@Example.com');
  await app.expectText('todos-remaining', '1 left');
});
