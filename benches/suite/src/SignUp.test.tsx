import { render, screen } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import { expect, it, vi } from 'vitest';
import { SignUp } from './SignUp.tsx';

it('starts on the free plan', () => {
  render(<SignUp onDone={vi.fn()} />);
  expect(screen.getByRole('combobox', { name: 'Plan' })).toHaveValue('free');
});

it('refuses a bad address', async () => {
  render(<SignUp onDone={vi.fn()} />);
  await userEvent.type(screen.getByLabelText('Email'), 'nobody{Enter}');
  expect(await screen.findByRole('alert')).toBeVisible();
});

it('submits its fields', async () => {
  const onDone = vi.fn();
  render(<SignUp onDone={onDone} />);
  await userEvent.type(screen.getByLabelText('Email'), 'a@shop.test');
  await userEvent.selectOptions(screen.getByRole('combobox'), 'Team');
  await userEvent.click(screen.getByRole('button', { name: 'Sign up' }));
  expect(onDone).toHaveBeenCalledWith({ email: 'a@shop.test', plan: 'team' });
});
