import { type KeyboardEvent, type ReactNode, useState } from 'react';

export function Tabs({ titles }: { titles: string[] }): ReactNode {
  const [chosen, setChosen] = useState(0);
  const move = ({ key }: KeyboardEvent): void => {
    if (key === 'ArrowRight') setChosen((chosen + 1) % titles.length);
  };
  return (
    <>
      <div role="tablist" onKeyDown={move}>
        {titles.map((title, index) => (
          <button key={title} role="tab" aria-selected={index === chosen} onClick={() => setChosen(index)}>
            {title}
          </button>
        ))}
      </div>
      {titles.map((title, index) => (
        <p key={title} role="tabpanel" hidden={index !== chosen}>
          About {title}
        </p>
      ))}
    </>
  );
}
