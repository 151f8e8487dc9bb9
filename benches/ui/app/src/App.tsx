import { type ReactNode, useState } from 'react';

export function App({ rows }: { rows: number }): ReactNode {
  const [count, setCount] = useState(0);
  const [spinning, setSpinning] = useState(false);
  return (
    <main>
      <header className="card">
        <h1>Count: {count}</h1>
        <i className={spinning ? 'spinning' : undefined} />
        <button id="spin" onClick={() => setSpinning(true)}>
          Spin
        </button>
        <button id="increment" onClick={() => setCount(count + 1)}>
          Add one
        </button>
      </header>
      <ul className="card">
        {Array.from({ length: rows }, (_, index) => (
          <li key={index}>
            <b>Row {index + 1}</b>
            <span>{(index * 37) % 100} s</span>
          </li>
        ))}
      </ul>
    </main>
  );
}
