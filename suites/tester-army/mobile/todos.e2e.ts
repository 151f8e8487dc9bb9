// The todo list.
import { test } from '@e2e-dev/mobile';
import { expect } from 'e2e';
import { signIn } from './steps';

test('add, complete and filter todos', async ({ app, screen }) => {
  await signIn({ app, screen });
  await screen.getByTestId('todo-input').fill('Write e2e flows');
  await screen.getByTestId('todo-add').tap();
  await expect(screen.getByTestId('todo-title-todo-1')).toHaveText('Write e2e flows');
  await expect(screen.getByTestId('todos-remaining')).toHaveText('2 left');
  await screen.getByTestId('todo-check-todo-1').tap();
  await expect(screen.getByTestId('todo-state-todo-1')).toHaveText('Completed');
  await expect(screen.getByTestId('todos-remaining')).toHaveText('1 left');
  await screen.getByTestId('todos-filter-active').tap();
  await expect(screen.getByTestId('todo-row-welcome')).toBeVisible();
  await expect(screen.getByTestId('todo-row-todo-1')).toHaveCount(0);
  await screen.getByTestId('todo-check-welcome').tap();
  await expect(screen.getByTestId('todos-empty')).toBeVisible();
  await screen.getByTestId('todos-filter-done').tap();
  await expect(screen.getByTestId('todo-row-todo-1')).toBeVisible();
  await expect(screen.getByTestId('todos-remaining')).toHaveText('0 left');
});
