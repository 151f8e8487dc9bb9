// One todo, reached by a tap and by a link.
import { expect, test } from '@delacour/warden-e2e';
import { followLink, settings, signIn } from './steps';

test.use(settings);

test('open a todo, mark it done, then delete it', async (fixtures) => {
  const { screen } = fixtures;
  await signIn(fixtures);
  await screen.getByTestId('todo-title-welcome').tap({ until: screen.getByTestId('todo-detail-title') });
  await expect(screen.getByTestId('todo-detail-title')).toHaveText('Explore the example app');
  await expect(screen.getByTestId('todo-detail-status')).toHaveText('Active');
  await screen.getByTestId('todo-detail-toggle').tap();
  await expect(screen.getByTestId('todo-detail-status')).toHaveText('Done');
  await screen.getByTestId('todo-detail-delete').tap();
  await expect(screen.getByTestId('todos-screen')).toBeVisible();
  await expect(screen.getByTestId('todo-row-welcome')).toHaveCount(0);
});

test('deep link opens a todo by id', async (fixtures) => {
  const { screen } = fixtures;
  await signIn(fixtures);
  await followLink(fixtures, 'todo/warden', 'todo-detail-title');
  await expect(screen.getByTestId('todo-detail-title')).toHaveText('Run the e2e suite with warden');
  await expect(screen.getByTestId('todo-detail-status')).toHaveText('Done');
});
