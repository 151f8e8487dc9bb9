import { cleanup, render, screen } from '@solidjs/testing-library';
import userEvent from '@testing-library/user-event';
import { createSignal, type JSX } from 'solid-js';
import { afterEach, expect, it } from 'vitest';

function Counter(): JSX.Element {
  const [count, setCount] = createSignal(0);
  return <button onClick={() => setCount(count() + 1)}>Clicked {count()} times</button>;
}

afterEach(cleanup);

it.each([
  ['counts clicks', 'Clicked 2 times'],
  ['must fail: another count', 'Clicked 3 times'],
])('%s', async (_, text) => {
  render(() => <Counter />);
  await userEvent.dblClick(screen.getByRole('button'));
  expect(screen.getByRole('button')).toHaveTextContent(text);
});
