import { render, screen } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import { expect, it, vi } from 'vitest';
import { Stock } from './Stock.tsx';

vi.mock('./load.ts', () => ({
  loadStock: async () => Array.from({ length: 20 }, (_, count) => ({ name: `part ${count}`, count })),
}));

it('lists what was loaded', async () => {
  render(<Stock />);
  expect(screen.getByRole('status')).toHaveTextContent('Loading');
  expect(await screen.findAllByRole('row')).toHaveLength(20);
});

it('filters', async () => {
  render(<Stock />);
  await userEvent.type(await screen.findByRole('searchbox'), 'part 1');
  expect(screen.getAllByRole('row')).toHaveLength(11);
});

it('removes a row', async () => {
  render(<Stock />);
  await userEvent.click(await screen.findByRole('button', { name: 'Remove part 7' }));
  expect(screen.queryByText('part 7')).not.toBeInTheDocument();
});
