import { type ReactNode, useState } from 'react';
import { gradient, PALETTES } from '../../gallery/model.ts';

export function Hover(): ReactNode {
  const [pointed, setPointed] = useState('nothing');
  return (
    <>
      <div className="tiles">
        {PALETTES.map(({ name, from, to }, index) => (
          <article
            key={name}
            data-testid={name}
            className="card stack tile"
            onPointerEnter={() => setPointed(name)}
            onPointerLeave={() => setPointed('nothing')}
          >
            <div className="art" style={gradient(index)} />
            <h2>{name}</h2>
            <p className="muted">
              {from} to {to}
            </p>
            <span className="badge tip">Use {name}</span>
          </article>
        ))}
      </div>
      <p className="muted">Pointing at {pointed}</p>
    </>
  );
}
