import { createSignal, For, type JSX } from 'solid-js';
import { gradient, PALETTES } from '../../gallery/model.ts';

export function Hover(): JSX.Element {
  const [pointed, setPointed] = createSignal('nothing');
  return (
    <>
      <div class="tiles">
        <For each={PALETTES}>
          {({ name, from, to }, index) => (
            <article
              data-testid={name}
              class="card stack tile"
              onPointerEnter={() => setPointed(name)}
              onPointerLeave={() => setPointed('nothing')}
            >
              <div class="art" style={gradient(index())} />
              <h2>{name}</h2>
              <p class="muted">
                {from} to {to}
              </p>
              <span class="badge tip">Use {name}</span>
            </article>
          )}
        </For>
      </div>
      <p class="muted">Pointing at {pointed()}</p>
    </>
  );
}
