import { expect, it, vi } from 'vitest';
import { render } from 'vitest-browser-react';
import { page, userEvent } from 'vitest/browser';
import { Order } from '../src/Order';
import { user } from '../src/session';
import './cover.css';

vi.mock('../src/session');

it('submits its fields', async () => {
  const onSubmit = vi.fn();
  const screen = await render(<Order onSubmit={onSubmit} />);
  await screen.getByLabelText('Name').fill('Ad');
  await userEvent.keyboard('x{Backspace}{Shift>}A{/Shift}');
  await screen.getByRole('combobox').selectOptions('Large');
  await screen.getByRole('checkbox').click();
  await expect.element(screen.getByText('Accept the terms first')).not.toBeVisible();
  await userEvent.tab();
  await expect.element(screen.getByRole('button')).toHaveFocus();
  await userEvent.keyboard('{Enter}');
  expect(onSubmit.mock.calls).toEqual([[{ name: 'AdA', size: 'l' }]]);
});

it('uploads a file', async () => {
  const screen = await render(<input type="file" aria-label="Receipt" />);
  await screen.getByLabelText('Receipt').upload(new File(['paid'], 'receipt.txt', { type: 'text/plain' }));
  const [file] = (screen.getByLabelText('Receipt').element() as HTMLInputElement).files!;
  expect([file.name, await file.text()]).toEqual(['receipt.txt', 'paid']);
});

it('scrolls to what it clicks, and clicks at a position', async () => {
  const offsets: number[] = [];
  const style = { marginTop: 3000, width: 100, height: 50 };
  await render(<div role="button" style={style} onClick={(event) => offsets.push(event.clientX)} />);
  await page.getByRole('button').click({ position: { x: 10, y: 10 } });
  expect(offsets[0] - page.getByRole('button').element().getBoundingClientRect().x).toBeCloseTo(10, -0.5);
  expect(scrollY).toBeGreaterThan(0);
});

it('has a viewport', async () => {
  expect(innerWidth).toBe(414);
  await page.viewport(600, 400);
  await expect.poll(() => matchMedia('(min-width: 600px)').matches).toBe(true);
});

it('is not inside a frame of its own page', () => expect(window.frameElement?.ownerDocument).not.toBe(document));

it('has mocks', () => expect(user()).toBe('from __mocks__'));

it('must fail: a covered button', async () => {
  await render(
    <>
      <button>Pay</button>
      <div className="cover" />
    </>,
  );
  await page.getByRole('button').click({ timeout: 300 });
});

it('must fail: a disabled button', async () => {
  await render(<Order onSubmit={() => {}} />);
  await page.getByRole('button').click({ timeout: 300 });
});

it('must fail: two elements', async () => {
  await render(
    <>
      <button>Pay</button>
      <button>Pay</button>
    </>,
  );
  await page.getByRole('button').click({ timeout: 300 });
});

it('must fail: an element that never shows', async () => {
  await expect.element(page.getByText('Paid'), { timeout: 100 }).toBeVisible();
});
