import { render, screen } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import { beforeEach, expect, it } from 'vitest';
import { Tabs } from './Tabs.tsx';

beforeEach(() => void render(<Tabs titles={['Tea', 'Coffee', 'Juice']} />));

it('shows the first panel alone', () => {
  expect(screen.getByRole('tabpanel')).toHaveTextContent('About Tea');
  expect(screen.getByText('About Juice')).not.toBeVisible();
});

it('follows a click', async () => {
  await userEvent.click(screen.getByRole('tab', { name: 'Juice' }));
  expect(screen.getByText('About Juice')).toBeVisible();
});

it('follows the keyboard', async () => {
  await userEvent.keyboard('{Tab}{ArrowRight}');
  expect(screen.getByRole('tab', { selected: true })).toHaveTextContent('Coffee');
});
