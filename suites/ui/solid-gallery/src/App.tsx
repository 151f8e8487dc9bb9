import { createSignal, For, type JSX, onCleanup } from 'solid-js';
import { Dynamic } from 'solid-js/web';
import { currentPage, listen, PAGES } from '../../gallery/model.ts';
import { Counter } from './Counter.tsx';
import { Drag } from './Drag.tsx';
import { Forms } from './Forms.tsx';
import { Hover } from './Hover.tsx';
import { Lab } from './Lab.tsx';
import { Scroll } from './Scroll.tsx';
import { Window } from './Window.tsx';

const VIEWS = { counter: Counter, forms: Forms, hover: Hover, drag: Drag, scroll: Scroll, lab: Lab, window: Window };

export function App(): JSX.Element {
  const [page, setPage] = createSignal(currentPage());
  onCleanup(listen(window, 'hashchange', () => setPage(currentPage())));
  return (
    <div class="shell">
      <nav class="sidebar" aria-label="Pages">
        <p class="brand">
          <i />
          Gallery
        </p>
        <For each={PAGES}>
          {({ id, title, icon }) => (
            <a href={`#/${id}`} aria-label={title} aria-current={id === page().id ? 'page' : undefined}>
              <svg
                width="18"
                height="18"
                fill="none"
                stroke="currentColor"
                stroke-width="2"
                stroke-linecap="round"
                stroke-linejoin="round"
              >
                <path d={icon} />
              </svg>
              <span>{title}</span>
            </a>
          )}
        </For>
      </nav>
      <main>
        <header>
          <h1>{page().title}</h1>
          <p class="muted">{page().about}</p>
        </header>
        <Dynamic component={VIEWS[page().id]} />
      </main>
    </div>
  );
}
