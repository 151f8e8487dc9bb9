import { type ReactElement, useState } from 'react';

export function Counter(): ReactElement {
  const [count, setCount] = useState(0);
  return (
    <section>
      <h1>Count: {count}</h1>
      <button onClick={() => setCount(count + 1)}>Add one</button>
    </section>
  );
}
