import { test } from './fixtures';

test('open a todo, mark it done, then delete it', async ({ app }) => {
  await app.signIn();
  await app.tap('todo-title-welcome');
  await app.expectVisible('todo-detail-title');
  await app.expectText('todo-detail-title', 'Explore the example app');
  await app.expectText('todo-detail-status', 'Active');

  await app.tap('todo-detail-toggle');
  await app.expectText('todo-detail-status', 'Done');

  await app.tap('todo-detail-delete');
  await app.expectVisible('todos-screen');
  await app.expectHidden('todo-row-welcome');
});

test('deep link opens a todo by id', async ({ app }) => {
  await app.signIn();
  await app.open('/#/todo/warden');
  await app.expectVisible('todo-detail-title');
  await app.expectText('todo-detail-title', 'Run the e2e suite with warden');
  await app.expectText('todo-detail-status', 'Done');
});
