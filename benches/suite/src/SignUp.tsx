import { type ReactNode, useState } from 'react';

export function SignUp({ onDone }: { onDone: (fields: object) => void }): ReactNode {
  const [email, setEmail] = useState('');
  const [plan, setPlan] = useState('free');
  const [problem, setProblem] = useState('');
  const submit = (): void => (email.includes('@') ? onDone({ email, plan }) : setProblem('That is no address'));
  return (
    <form aria-label="Sign up" action={submit}>
      <label>
        Email <input value={email} onChange={(event) => setEmail(event.target.value)} />
      </label>
      <select aria-label="Plan" value={plan} onChange={(event) => setPlan(event.target.value)}>
        <option value="free">Free</option>
        <option value="team">Team</option>
      </select>
      {problem && <p role="alert">{problem}</p>}
      <button>Sign up</button>
    </form>
  );
}
