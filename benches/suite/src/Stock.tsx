import { type ReactNode, useEffect, useState } from 'react';
import { type Item, loadStock } from './load.ts';

export function Stock(): ReactNode {
  const [items, setItems] = useState<Item[]>();
  const [filter, setFilter] = useState('');
  useEffect(() => void loadStock().then(setItems), []);
  if (!items) return <p role="status">Loading</p>;
  const row = (item: Item): ReactNode => (
    <tr key={item.name}>
      <td>{item.name}</td>
      <td>{item.count}</td>
      <td>
        <button onClick={() => setItems(items.filter((other) => other !== item))}>Remove {item.name}</button>
      </td>
    </tr>
  );
  return (
    <section>
      <input type="search" aria-label="Filter" value={filter} onChange={(event) => setFilter(event.target.value)} />
      <table>
        <tbody>{items.filter((item) => item.name.includes(filter)).map(row)}</tbody>
      </table>
    </section>
  );
}
