import { test } from './fixtures';

test('add, complete and filter todos', async ({ app }) => {
  await app.signIn();
  await app.fill('todo-input', 'Write e2e flows');
  await app.tap('todo-add');
  await app.expectText('todo-title-todo-1', 'Write e2e flows');
  await app.expectText('todos-remaining', '2 left');

  await app.tap('todo-check-todo-1');
  await app.expectText('todo-state-todo-1', 'Completed');
  await app.expectText('todos-remaining', '1 left');

  await app.tap('todos-filter-active');
  await app.expectVisible('todo-row-welcome');
  await app.expectHidden('todo-row-todo-1');
  await app.tap('todo-check-welcome');
  await app.expectVisible('todos-empty');

  await app.tap('todos-filter-done');
  await app.expectVisible('todo-row-todo-1');
  await app.expectText('todos-remaining', '0 left');
});
