import { type PointerEvent, type ReactNode, useState } from 'react';
import { dropped, LANES, type Task, TASKS } from '../../gallery/model.ts';

function Card({ task, onDrop }: { task: Task; onDrop: (x: number, y: number) => void }): ReactNode {
  const [held, setHeld] = useState<{ x: number; y: number; transform?: string }>();

  function grab(event: PointerEvent): void {
    event.currentTarget.setPointerCapture(event.pointerId);
    setHeld({ x: event.clientX, y: event.clientY });
  }
  function move({ clientX, clientY }: PointerEvent): void {
    if (held) setHeld({ ...held, transform: `translate(${clientX - held.x}px, ${clientY - held.y}px)` });
  }
  function release({ clientX, clientY }: PointerEvent): void {
    setHeld(undefined);
    if (held) onDrop(clientX, clientY);
  }

  return (
    <article
      className={`card stack task ${held ? 'held' : ''}`}
      style={{ transform: held?.transform }}
      onPointerDown={grab}
      onPointerMove={move}
      onPointerUp={release}
    >
      <b>{task.title}</b>
      <span className="badge">{task.tag}</span>
    </article>
  );
}

export function Drag(): ReactNode {
  const [tasks, setTasks] = useState(TASKS);
  const inLane = (lane: string): Task[] => tasks.filter((task) => task.lane === lane);
  return (
    <div className="board">
      {LANES.map((lane) => (
        <section key={lane} className="stack lane" data-lane={lane} aria-label={lane}>
          <h2>
            {lane} · {inLane(lane).length}
          </h2>
          {inLane(lane).map((task) => (
            <Card key={task.title} task={task} onDrop={(x, y) => setTasks(dropped(tasks, task, x, y))} />
          ))}
        </section>
      ))}
    </div>
  );
}
