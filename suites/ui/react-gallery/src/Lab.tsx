import { type ReactNode, useEffect, useState } from 'react';
import { MOON_AT_REST, orbit } from '../../gallery/model.ts';

export function Lab(): ReactNode {
  const [running, setRunning] = useState(false);
  const [ticks, setTicks] = useState(0);
  const [moon, setMoon] = useState(MOON_AT_REST);
  const [finished, setFinished] = useState(0);

  useEffect(() => (running ? orbit(setMoon) : undefined), [running]);
  useEffect(() => {
    if (!running) return;
    const timer = setInterval(() => setTicks((count) => count + 1), 100);
    return () => clearInterval(timer);
  }, [running]);

  return (
    <div className={`lab ${running ? 'running' : ''}`}>
      <section className="card stack wide">
        <div className="row spread">
          <h2>Transition</h2>
          <span className="badge">Finished: {finished}</span>
        </div>
        <div className="rail">
          <div id="bar" className="fill" onTransitionEnd={() => setFinished(finished + 1)} />
        </div>
      </section>
      <section className="card stack">
        <h2>Keyframes</h2>
        <div className="stage">
          <div id="spinner" className="spinner" />
        </div>
      </section>
      <section className="card stack">
        <h2>Animation frames</h2>
        <div className="stage">
          <div id="orbit" className="orbit">
            <div id="moon" className="moon" style={{ transform: moon }} />
          </div>
        </div>
      </section>
      <section className="card row spread wide">
        <h2>Interval</h2>
        <p id="ticks" className="muted">
          {ticks} ticks of 100 ms
        </p>
        <button id="toggle" className="button primary" onClick={() => setRunning(!running)}>
          {running ? 'Stop' : 'Start'}
        </button>
      </section>
    </div>
  );
}
