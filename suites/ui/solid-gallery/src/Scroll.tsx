import { createSignal, For, type JSX } from 'solid-js';
import { BUILDS, gradient } from '../../gallery/model.ts';

export function Scroll(): JSX.Element {
  const [feed, setFeed] = createSignal<HTMLUListElement>();
  const [offset, setOffset] = createSignal(0);
  return (
    <>
      <ul
        id="feed"
        ref={setFeed}
        class="card feed"
        onScroll={(event) => setOffset(Math.round(event.currentTarget.scrollTop))}
      >
        <For each={BUILDS}>
          {({ name, seconds }, index) => (
            <li class="row">
              <i class="avatar" style={gradient(index())} />
              <b>{name}</b>
              <span class="badge">{seconds} s</span>
            </li>
          )}
        </For>
      </ul>
      <div class="row spread">
        <p class="muted">
          Scrolled by <span id="offset">{offset()}</span> px
        </p>
        <button class="button" onClick={() => feed()?.scrollTo({ top: 0 })}>
          Back to the top
        </button>
      </div>
    </>
  );
}
