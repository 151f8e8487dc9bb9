import { QueryClient, QueryClientProvider, useMutation, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { createRoot } from 'react-dom/client';
import '../../shared/base.css';

interface Order {
  item: string;
  price: number;
  placed: string;
}

const client = new QueryClient();
const money = new Intl.NumberFormat('en-US', { style: 'currency', currency: 'USD' });
const day = new Intl.DateTimeFormat('en-US', { dateStyle: 'medium', timeZone: 'UTC' });

async function call<T>(init: RequestInit): Promise<T> {
  const response = await fetch('/api/orders', init);
  if (!response.ok) throw new Error(`status ${response.status}`);
  return response.json();
}

function App(): ReactNode {
  const orders = useQuery({ queryKey: ['orders'], queryFn: ({ signal }) => call<Order[]>({ signal }) });
  const add = useMutation({
    mutationFn: (item: string) =>
      call<Order>({ method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify({ item }) }),
    onSuccess: () => client.invalidateQueries({ queryKey: ['orders'] }),
  });
  return (
    <main className="card sheet">
      <div className="row spread">
        <h1>Orders</h1>
        <button className="button primary" disabled={add.isPending} onClick={() => add.mutate('Lamp')}>
          Order a lamp
        </button>
      </div>
      {orders.isPending && <p className="muted">Loading</p>}
      {orders.failureReason && <p className="error">Trying again after {orders.failureReason.message}</p>}
      <table>
        <tbody>
          {orders.data?.map(({ item, price, placed }) => (
            <tr key={item}>
              <td>{item}</td>
              <td>{day.format(new Date(placed))}</td>
              <td style={{ textAlign: 'right' }}>{money.format(price)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </main>
  );
}

createRoot(document.getElementById('root')!).render(
  <QueryClientProvider client={client}>
    <App />
  </QueryClientProvider>,
);
