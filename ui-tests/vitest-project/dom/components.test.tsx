import { render, screen } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import { http, HttpResponse } from 'msw';
import { setupServer } from 'msw/node';
import { Order } from '@/Order';
import { Search } from '@/Search';

const PRODUCTS = 'https://shop.test/products';
const server = setupServer(
  http.get(PRODUCTS, ({ request }) => HttpResponse.json([`green ${new URL(request.url).searchParams.get('q')}`])),
);
beforeAll(() => server.listen({ onUnhandledRequest: 'error' }));
afterEach(() => server.resetHandlers());
afterAll(() => server.close());

describe('Search', () => {
  it('lists what the server finds', async () => {
    render(<Search />);
    await userEvent.type(screen.getByLabelText('Product'), 'tea');
    expect(await screen.findByText('green tea')).toBeVisible();
  });

  it('says when the server fails', async () => {
    server.use(http.get(PRODUCTS, () => new HttpResponse(null, { status: 500 })));
    render(<Search />);
    await userEvent.type(screen.getByRole('textbox'), 'x');
    expect(await screen.findByRole('alert')).toHaveTextContent('closed');
  });

  it('must fail: waits for a text that never comes', async () => {
    render(<Search />);
    await screen.findByText('coffee', {}, { timeout: 50 });
  });
});

describe('Order', () => {
  it('submits its fields', async () => {
    const onSubmit = vi.fn();
    render(<Order onSubmit={onSubmit} />);
    await userEvent.type(screen.getByLabelText('Name'), 'Adx{Backspace}a');
    await userEvent.selectOptions(screen.getByRole('combobox'), 'Large');
    await userEvent.tab();
    await userEvent.keyboard(' ');
    expect(screen.getByText('Accept the terms first')).not.toBeVisible();
    await userEvent.click(screen.getByRole('button', { name: 'Order' }));
    expect(onSubmit.mock.calls).toEqual([[{ name: 'Ada', size: 'l' }]]);
  });

  it('must fail: a disabled button submits nothing', async () => {
    const onSubmit = vi.fn();
    render(<Order onSubmit={onSubmit} />);
    await userEvent.click(screen.getByRole('button'));
    expect(onSubmit).toHaveBeenCalled();
  });

  it('matches its snapshot', () => {
    expect(render(<Order onSubmit={() => {}} />).container).toMatchSnapshot();
  });

  it('has styles as they were written', () => {
    const style = { width: '50%', transform: 'translateX(10px)', backgroundColor: 'red' };
    render(
      <>
        <style>{'p { margin-left: 2rem }'}</style>
        <p style={style}>Total</p>
      </>,
    );
    expect(screen.getByText('Total')).toHaveStyle({ ...style, backgroundColor: 'rgb(255, 0, 0)' });
    expect(screen.getByText('Total')).not.toHaveStyle({ width: '40%' });
  });

  it('may replace what it measures with', () => {
    vi.spyOn(Element.prototype, 'getBoundingClientRect').mockReturnValueOnce({ width: 12 } as DOMRect);
    vi.stubGlobal('matchMedia', () => ({ matches: 'stub' }));
    window.ResizeObserver = vi.fn();
    expect(document.body.getBoundingClientRect().width).toBe(12);
    expect(window.matchMedia('print').matches).toBe('stub');
    expect(vi.isMockFunction(ResizeObserver)).toBe(true);
  });
});
