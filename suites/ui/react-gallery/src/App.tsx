import { type ReactNode, useSyncExternalStore } from 'react';
import { currentPage, listen, PAGES } from '../../gallery/model.ts';
import { Counter } from './Counter.tsx';
import { Drag } from './Drag.tsx';
import { Forms } from './Forms.tsx';
import { Hover } from './Hover.tsx';
import { Lab } from './Lab.tsx';
import { Scroll } from './Scroll.tsx';
import { Window } from './Window.tsx';

const VIEWS = { counter: Counter, forms: Forms, hover: Hover, drag: Drag, scroll: Scroll, lab: Lab, window: Window };

const subscribe = (changed: () => void): (() => void) => listen(window, 'hashchange', changed);

export function App(): ReactNode {
  const page = useSyncExternalStore(subscribe, currentPage);
  const View = VIEWS[page.id];
  return (
    <div className="shell">
      <nav className="sidebar" aria-label="Pages">
        <p className="brand">
          <i />
          Gallery
        </p>
        {PAGES.map(({ id, title, icon }) => (
          <a key={id} href={`#/${id}`} aria-label={title} aria-current={id === page.id ? 'page' : undefined}>
            <svg
              width="18"
              height="18"
              fill="none"
              stroke="currentColor"
              strokeWidth="2"
              strokeLinecap="round"
              strokeLinejoin="round"
            >
              <path d={icon} />
            </svg>
            <span>{title}</span>
          </a>
        ))}
      </nav>
      <main>
        <header>
          <h1>{page.title}</h1>
          <p className="muted">{page.about}</p>
        </header>
        <View />
      </main>
    </div>
  );
}
