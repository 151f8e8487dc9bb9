import { createSignal, For, type JSX } from 'solid-js';
import { PIPS } from '../../gallery/model.ts';

export function Counter(): JSX.Element {
  const [count, setCount] = createSignal(0);
  return (
    <section class="card stack counter">
      <output id="count" class="dial">
        {count()}
      </output>
      <div class="pips">
        <For each={PIPS}>{(pip) => <i classList={{ on: pip < count() }} />}</For>
      </div>
      <p class="muted">Count: {count()}</p>
      <div class="row">
        <button id="decrement" class="button" disabled={count() === 0} onClick={() => setCount(count() - 1)}>
          Take one
        </button>
        <button id="increment" class="button primary" onClick={() => setCount(count() + 1)}>
          Add one
        </button>
        <button id="reset" class="button" onClick={() => setCount(0)}>
          Reset
        </button>
      </div>
    </section>
  );
}
