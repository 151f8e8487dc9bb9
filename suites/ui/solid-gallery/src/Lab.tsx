import { createEffect, createSignal, type JSX, onCleanup } from 'solid-js';
import { MOON_AT_REST, orbit } from '../../gallery/model.ts';

export function Lab(): JSX.Element {
  const [running, setRunning] = createSignal(false);
  const [ticks, setTicks] = createSignal(0);
  const [moon, setMoon] = createSignal(MOON_AT_REST);
  const [finished, setFinished] = createSignal(0);

  createEffect(() => {
    if (!running()) return;
    const timer = setInterval(() => setTicks((count) => count + 1), 100);
    onCleanup(() => clearInterval(timer));
    onCleanup(orbit(setMoon));
  });

  return (
    <div class="lab" classList={{ running: running() }}>
      <section class="card stack wide">
        <div class="row spread">
          <h2>Transition</h2>
          <span class="badge">Finished: {finished()}</span>
        </div>
        <div class="rail">
          <div id="bar" class="fill" onTransitionEnd={() => setFinished(finished() + 1)} />
        </div>
      </section>
      <section class="card stack">
        <h2>Keyframes</h2>
        <div class="stage">
          <div id="spinner" class="spinner" />
        </div>
      </section>
      <section class="card stack">
        <h2>Animation frames</h2>
        <div class="stage">
          <div id="orbit" class="orbit">
            <div id="moon" class="moon" style={{ transform: moon() }} />
          </div>
        </div>
      </section>
      <section class="card row spread wide">
        <h2>Interval</h2>
        <p id="ticks" class="muted">
          {ticks()} ticks of 100 ms
        </p>
        <button id="toggle" class="button primary" onClick={() => setRunning(!running())}>
          {running() ? 'Stop' : 'Start'}
        </button>
      </section>
    </div>
  );
}
