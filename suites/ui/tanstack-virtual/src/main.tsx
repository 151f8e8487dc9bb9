import { useVirtualizer } from '@tanstack/react-virtual';
import { type ReactNode, useRef } from 'react';
import { createRoot } from 'react-dom/client';
import '../../shared/base.css';

const ROWS = 10_000;

function App(): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  const list = useVirtualizer({
    count: ROWS,
    getScrollElement: () => scroller.current,
    estimateSize: () => 40,
    overscan: 3,
  });
  return (
    <main className="card sheet">
      <div className="row spread">
        <h1>{ROWS.toLocaleString('en-US')} rows</h1>
        <button className="button" onClick={() => list.scrollToIndex(ROWS - 1)}>
          Go to the last
        </button>
      </div>
      <div id="scroller" ref={scroller} style={{ height: 400, overflowY: 'auto' }}>
        <div role="list" style={{ position: 'relative', height: list.getTotalSize() }}>
          {list.getVirtualItems().map(({ key, index, start }) => (
            // Every fifth row is taller than the estimate, so the list has to measure them.
            <div
              key={key}
              ref={list.measureElement}
              role="listitem"
              data-index={index}
              style={{
                position: 'absolute',
                width: '100%',
                padding: index % 5 === 4 ? 20 : 10,
                background: index % 2 ? '#f4f5fb' : '#fff',
                transform: `translateY(${start}px)`,
              }}
            >
              Row {index + 1}
            </div>
          ))}
        </div>
      </div>
    </main>
  );
}

createRoot(document.getElementById('root')!).render(<App />);
