import { createSignal, For, type JSX } from 'solid-js';
import { dropped, LANES, type Task, TASKS } from '../../gallery/model.ts';

function Card(props: { task: Task; onDrop: (x: number, y: number) => void }): JSX.Element {
  const [held, setHeld] = createSignal<{ x: number; y: number; transform?: string }>();

  function grab(event: PointerEvent & { currentTarget: Element }): void {
    event.currentTarget.setPointerCapture(event.pointerId);
    setHeld({ x: event.clientX, y: event.clientY });
  }
  function move({ clientX, clientY }: PointerEvent): void {
    setHeld((from) => from && { ...from, transform: `translate(${clientX - from.x}px, ${clientY - from.y}px)` });
  }
  function release({ clientX, clientY }: PointerEvent): void {
    if (!held()) return;
    setHeld(undefined);
    props.onDrop(clientX, clientY);
  }

  return (
    <article
      class="card stack task"
      classList={{ held: Boolean(held()) }}
      style={{ transform: held()?.transform }}
      onPointerDown={grab}
      onPointerMove={move}
      onPointerUp={release}
    >
      <b>{props.task.title}</b>
      <span class="badge">{props.task.tag}</span>
    </article>
  );
}

export function Drag(): JSX.Element {
  const [tasks, setTasks] = createSignal(TASKS);
  const inLane = (lane: string): Task[] => tasks().filter((task) => task.lane === lane);
  return (
    <div class="board">
      <For each={LANES}>
        {(lane) => (
          <section class="stack lane" data-lane={lane} aria-label={lane}>
            <h2>
              {lane} · {inLane(lane).length}
            </h2>
            <For each={inLane(lane)}>
              {(task) => <Card task={task} onDrop={(x, y) => setTasks(dropped(tasks(), task, x, y))} />}
            </For>
          </section>
        )}
      </For>
    </div>
  );
}
