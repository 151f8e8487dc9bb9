import { type JSX, render } from '@solidjs/web';
import { createMemo, createSignal, For, Loading } from 'solid-js';
import './style.css';

const STORED = 'todos';

function Todo(props: { title: string }): JSX.Element {
  const [done, setDone] = createSignal(false);
  return (
    <li>
      <label class={{ done: done() }}>
        <input type="checkbox" onChange={(event) => setDone(event.currentTarget.checked)} /> {props.title}
      </label>
      {done() && <em> (done)</em>}
    </li>
  );
}

function App(): JSX.Element {
  const [titles, setTitles] = createSignal<string[]>(
    JSON.parse(localStorage.getItem(STORED) ?? '["Water the plants"]'),
  );
  const saved = createMemo(async () => {
    localStorage.setItem(STORED, JSON.stringify(titles()));
    await new Promise((resolve) => setTimeout(resolve, 300));
    return (JSON.parse(localStorage.getItem(STORED)!) as string[]).length;
  });

  function add(event: SubmitEvent & { currentTarget: HTMLFormElement }): void {
    event.preventDefault();
    setTitles([...titles(), String(new FormData(event.currentTarget).get('title'))]);
    event.currentTarget.reset();
  }

  return (
    <>
      <h1>Solid 2</h1>
      <form onSubmit={add}>
        <input name="title" placeholder="What needs doing?" required /> <button>Add</button>
      </form>
      <ul>
        <For each={titles()}>{(title) => <Todo title={title} />}</For>
      </ul>
      <Loading fallback={<p>Saving</p>}>
        <p>Saved: {saved()}</p>
      </Loading>
    </>
  );
}

render(() => <App />, document.getElementById('root')!);
