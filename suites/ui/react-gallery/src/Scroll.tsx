import { type ReactNode, useRef, useState } from 'react';
import { BUILDS, gradient } from '../../gallery/model.ts';

const ROWS = BUILDS.map(({ name, seconds }, index) => (
  <li key={name} className="row">
    <i className="avatar" style={gradient(index)} />
    <b>{name}</b>
    <span className="badge">{seconds} s</span>
  </li>
));

export function Scroll(): ReactNode {
  const feed = useRef<HTMLUListElement>(null);
  const [offset, setOffset] = useState(0);
  return (
    <>
      <ul
        id="feed"
        ref={feed}
        className="card feed"
        onScroll={(event) => setOffset(Math.round(event.currentTarget.scrollTop))}
      >
        {ROWS}
      </ul>
      <div className="row spread">
        <p className="muted">
          Scrolled by <span id="offset">{offset}</span> px
        </p>
        <button className="button" onClick={() => feed.current?.scrollTo({ top: 0 })}>
          Back to the top
        </button>
      </div>
    </>
  );
}
