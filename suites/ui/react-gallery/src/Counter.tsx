import { type ReactNode, useState } from 'react';
import { PIPS } from '../../gallery/model.ts';

export function Counter(): ReactNode {
  const [count, setCount] = useState(0);
  return (
    <section className="card stack counter">
      <output id="count" className="dial">
        {count}
      </output>
      <div className="pips">
        {PIPS.map((pip) => (
          <i key={pip} className={pip < count ? 'on' : undefined} />
        ))}
      </div>
      <p className="muted">Count: {count}</p>
      <div className="row">
        <button id="decrement" className="button" disabled={count === 0} onClick={() => setCount(count - 1)}>
          Take one
        </button>
        <button id="increment" className="button primary" onClick={() => setCount(count + 1)}>
          Add one
        </button>
        <button id="reset" className="button" onClick={() => setCount(0)}>
          Reset
        </button>
      </div>
    </section>
  );
}
