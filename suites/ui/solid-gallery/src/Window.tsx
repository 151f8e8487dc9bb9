import { createSignal, For, Index, type JSX, onCleanup } from 'solid-js';
import { BARS, listen, measureWindow } from '../../gallery/model.ts';

export function Window(): JSX.Element {
  const [figures, setFigures] = createSignal(measureWindow());
  const [width, setWidth] = createSignal(0);
  const observer = new ResizeObserver(([entry]) => setWidth(Math.round(entry.contentRect.width)));

  onCleanup(listen(window, 'resize', () => setFigures(measureWindow())));
  onCleanup(() => observer.disconnect());

  return (
    <>
      <div class="figures">
        <Index each={figures()}>
          {(figure) => (
            <section class="card stack figure" aria-label={figure().label}>
              <p class="muted">{figure().label}</p>
              <b>{figure().value}</b>
            </section>
          )}
        </Index>
      </div>
      <section class="card stack">
        <h2>This chart is {width()} px wide</h2>
        <div ref={(chart) => observer.observe(chart)} class="chart">
          <For each={BARS}>{(height) => <i style={{ height: `${height}%` }} />}</For>
        </div>
      </section>
    </>
  );
}
