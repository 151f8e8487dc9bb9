// One todo, reached by a tap and by a link.
import { test } from '@e2e-dev/mobile';
import { expect } from 'e2e';
import { followLink, signIn, tapUntil } from './steps';

test('open a todo, mark it done, then delete it', async ({ app, screen }) => {
  await signIn({ app, screen });
  await tapUntil(screen.getByTestId('todo-title-welcome'), screen.getByTestId('todo-detail-title'));
  await expect(screen.getByTestId('todo-detail-title')).toHaveText('Explore the example app');
  await expect(screen.getByTestId('todo-detail-status')).toHaveText('Active');
  await screen.getByTestId('todo-detail-toggle').tap();
  await expect(screen.getByTestId('todo-detail-status')).toHaveText('Done');
  await screen.getByTestId('todo-detail-delete').tap();
  await expect(screen.getByTestId('todos-screen')).toBeVisible();
  await expect(screen.getByTestId('todo-row-welcome')).toHaveCount(0);
});

test('deep link opens a todo by id', async ({ app, device, screen }) => {
  await signIn({ app, screen });
  await followLink(device, 'todo/warden', screen.getByTestId('todo-detail-title'));
  await expect(screen.getByTestId('todo-detail-title')).toHaveText('Run the e2e suite with warden');
  await expect(screen.getByTestId('todo-detail-status')).toHaveText('Done');
});
