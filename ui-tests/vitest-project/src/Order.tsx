import { type FormEvent, type ReactNode, useState } from 'react';

export function Order({ onSubmit }: { onSubmit: (fields: object) => void }): ReactNode {
  const [accepted, setAccepted] = useState(false);
  const submit = (event: FormEvent<HTMLFormElement>): void => {
    event.preventDefault();
    onSubmit(Object.fromEntries(new FormData(event.currentTarget)));
  };
  return (
    <form onSubmit={submit}>
      <label>
        Name <input name="name" />
      </label>
      <select name="size" aria-label="Size">
        <option value="s">Small</option>
        <option value="l">Large</option>
      </select>
      <label>
        <input type="checkbox" checked={accepted} onChange={() => setAccepted(!accepted)} /> I accept
      </label>
      <p hidden={accepted}>Accept the terms first</p>
      <button disabled={!accepted}>Order</button>
    </form>
  );
}
