import { expect } from 'e2e';
import { test } from './example-app';

test('open a todo, mark it done, then delete it', async ({ example, screen }) => {
  await example.signIn();
  await screen.getByTestId('todo-title-welcome').tap();
  await expect(screen.getByTestId('todo-detail-title')).toBeVisible();
  await expect(screen.getByTestId('todo-detail-title')).toHaveText('Explore the example app');
  await expect(screen.getByTestId('todo-detail-status')).toHaveText('Active');

  await screen.getByTestId('todo-detail-toggle').tap();
  await expect(screen.getByTestId('todo-detail-status')).toHaveText('Done');

  await screen.getByTestId('todo-detail-delete').tap();
  await expect(screen.getByTestId('todos-screen')).toBeVisible();
  await expect(screen.getByTestId('todo-row-welcome')).toBeHidden();
});

test('deep link opens a todo by id', async ({ app, example, screen }) => {
  await example.signIn();
  await app.open('/#/todo/warden');
  await expect(screen.getByTestId('todo-detail-title')).toBeVisible();
  await expect(screen.getByTestId('todo-detail-title')).toHaveText('Run the e2e suite with warden');
  await expect(screen.getByTestId('todo-detail-status')).toHaveText('Done');
});
