import { type ReactNode, type SubmitEvent, useState } from 'react';
import { FIELDS, PLANS, type Problems, problemsOf } from '../../gallery/model.ts';

export function Forms(): ReactNode {
  const [problems, setProblems] = useState<Problems>({});
  const [notes, setNotes] = useState('');
  const [agreed, setAgreed] = useState(false);
  const [welcome, setWelcome] = useState('');

  function submit(event: SubmitEvent<HTMLFormElement>): void {
    event.preventDefault();
    const form = new FormData(event.currentTarget);
    const found = problemsOf(form);
    setProblems(found);
    setWelcome(Object.keys(found).length > 0 ? '' : `${form.get('name')} is ready, on the ${form.get('plan')} plan.`);
  }

  return (
    <>
      <form className="card stack form" noValidate onSubmit={submit}>
        {FIELDS.map(({ name, label, type, placeholder }) => (
          <div key={name} className="field">
            <label htmlFor={name}>{label}</label>
            <input id={name} name={name} type={type} placeholder={placeholder} aria-invalid={name in problems} />
            {problems[name] && <p className="error">{problems[name]}</p>}
          </div>
        ))}
        <div className="field">
          <label htmlFor="plan">Plan</label>
          <select id="plan" name="plan">
            {PLANS.map((plan) => (
              <option key={plan}>{plan}</option>
            ))}
          </select>
        </div>
        <div className="field wide">
          <label htmlFor="notes">Notes</label>
          <textarea id="notes" maxLength={80} value={notes} onChange={(event) => setNotes(event.target.value)} />
          <p className="muted">{80 - notes.length} characters left</p>
        </div>
        <div className="row spread wide">
          <label className="row consent">
            <input id="terms" type="checkbox" checked={agreed} onChange={(event) => setAgreed(event.target.checked)} />I
            accept the terms
          </label>
          <button className="button primary" disabled={!agreed}>
            Create workspace
          </button>
        </div>
      </form>
      {welcome && (
        <p role="status" className="card welcome">
          {welcome}
        </p>
      )}
    </>
  );
}
