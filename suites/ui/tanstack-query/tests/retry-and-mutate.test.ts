import { defineTest, type RoutedRequest } from '@timetrial/test';

const orders = [{ item: 'Desk', price: 1249.5, placed: '2024-11-05T09:00:00Z' }];
let reads = 0;

export default defineTest({
  routes: {
    'GET /api/orders': () => (++reads === 1 ? { status: 503, delayMs: 200 } : { json: orders, delayMs: 200 }),
    'POST /api/orders': async (request: RoutedRequest) => {
      const { item } = (await request.json()) as { item: string };
      orders.push({ item, price: 39, placed: '2024-12-24T18:00:00Z' });
      return { status: 201, json: orders.at(-1) };
    },
  },
  async run(ui) {
    await ui.expectText('Loading');
    await ui.expectText('Trying again after status 503');
    await ui.getByRole('row').expectText('$1,249.50');
    await ui.expectText('Nov 5, 2024');
    await ui.expectNoText('Trying again');

    await ui.getByRole('button', { name: 'Order a lamp' }).click();
    await ui.getByRole('row').nth(1).expectText('Lamp');
    await ui.screenshot('orders.png');
    if (reads !== 3) throw new Error(`the list was read ${reads} times, not 3`);
  },
});
