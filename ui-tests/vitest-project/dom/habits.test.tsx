import { fireEvent, render, screen } from '@testing-library/react';
import userEvent from '@testing-library/user-event';

const pause = (): Promise<void> => new Promise((resolve) => setTimeout(resolve, 20));

it('reads back a scroll offset', () => {
  const { container } = render(<p>Short</p>);
  fireEvent.scroll(container, { target: { scrollTop: 100 } });
  expect(container.scrollTop).toBe(100);
});

it('sees at once what fades in', () => {
  const { rerender } = render(<p style={{ opacity: 0, transition: 'opacity 1s' }}>Saved</p>);
  expect(screen.getByText('Saved')).not.toBeVisible();
  rerender(<p style={{ opacity: 1, transition: 'opacity 1s' }}>Saved</p>);
  expect(screen.getByText('Saved')).toBeVisible();
});

it('decides itself when an image fails', async () => {
  const onError = vi.fn();
  render(<img src="https://shop.test/tea.png" alt="Tea" onError={onError} />);
  await pause();
  fireEvent.error(screen.getByAltText('Tea'));
  expect(onError).toHaveBeenCalledOnce();
});

it('stays on the page', async () => {
  render(<a href="/basket">Basket</a>);
  await userEvent.click(screen.getByRole('link'));
  expect([window.confirm('Leave?'), window.open('/help')]).toEqual([undefined, undefined]);
  await pause();
  expect(location.pathname).toBe('/');
});

it('assigns to navigator', () => {
  Object.assign(navigator, { clipboard: { writeText: vi.fn() } });
  expect(vi.isMockFunction(navigator.clipboard.writeText)).toBe(true);
});

it('compares an event that was dispatched with a new one', () => {
  const heard = vi.fn();
  document.addEventListener('sale', heard);
  document.dispatchEvent(new CustomEvent('sale', { detail: 3 }));
  expect(heard).toHaveBeenCalledWith(new CustomEvent('sale', { detail: 3 }));
});

it("joins cookies as Node's Headers do", () => {
  const headers = new Headers({ cookie: 'a=1' });
  headers.append('Cookie', 'b=2');
  expect(headers.get('cookie')).toBe('a=1; b=2');
});

it('waits in a loop', () => {
  const start = performance.now();
  while (performance.now() < start + 3);
  expect(performance.now()).toBeGreaterThan(start);
});
