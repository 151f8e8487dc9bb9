import { type ReactNode, useEffect, useState } from 'react';

const DEBOUNCE_MS = 300;

export function Search(): ReactNode {
  const [query, setQuery] = useState('');
  const [found, setFound] = useState<string[] | 'error'>([]);
  useEffect(() => {
    if (!query) return;
    const timer = setTimeout(async () => {
      const response = await fetch(`https://shop.test/products?q=${query}`);
      setFound(response.ok ? await response.json() : 'error');
    }, DEBOUNCE_MS);
    return () => clearTimeout(timer);
  }, [query]);
  return (
    <search>
      <label>
        Product <input value={query} onChange={(event) => setQuery(event.target.value)} />
      </label>
      {found === 'error' ? (
        <p role="alert">The shop is closed</p>
      ) : (
        <ul>
          {found.map((name) => (
            <li key={name}>{name}</li>
          ))}
        </ul>
      )}
    </search>
  );
}
