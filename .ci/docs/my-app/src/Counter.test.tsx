import { fireEvent, render, screen } from '@testing-library/react';
import { expect, test } from 'vitest';

import { Counter } from './Counter.tsx';

test('a click adds one', () => {
  render(<Counter />);
  fireEvent.click(screen.getByRole('button', { name: 'Add one' }));
  expect(screen.getByRole('heading').textContent).toBe('Count: 1');
});
