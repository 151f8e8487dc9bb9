import { type ReactNode, useEffect, useRef, useState } from 'react';
import { BARS, listen, measureWindow } from '../../gallery/model.ts';

export function Window(): ReactNode {
  const chart = useRef<HTMLDivElement>(null);
  const [figures, setFigures] = useState(measureWindow);
  const [width, setWidth] = useState(0);

  useEffect(() => listen(window, 'resize', () => setFigures(measureWindow())), []);
  useEffect(() => {
    const observer = new ResizeObserver(([entry]) => setWidth(Math.round(entry.contentRect.width)));
    observer.observe(chart.current!);
    return () => observer.disconnect();
  }, []);

  return (
    <>
      <div className="figures">
        {figures.map(({ label, value }) => (
          <section key={label} className="card stack figure" aria-label={label}>
            <p className="muted">{label}</p>
            <b>{value}</b>
          </section>
        ))}
      </div>
      <section className="card stack">
        <h2>This chart is {width} px wide</h2>
        <div ref={chart} className="chart">
          {BARS.map((height) => (
            <i key={height} style={{ height: `${height}%` }} />
          ))}
        </div>
      </section>
    </>
  );
}
