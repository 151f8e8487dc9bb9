import { createSignal, For, type JSX, Show } from 'solid-js';
import { FIELDS, PLANS, type Problems, problemsOf } from '../../gallery/model.ts';

export function Forms(): JSX.Element {
  const [problems, setProblems] = createSignal<Problems>({});
  const [notes, setNotes] = createSignal('');
  const [agreed, setAgreed] = createSignal(false);
  const [welcome, setWelcome] = createSignal('');

  function submit(event: SubmitEvent & { currentTarget: HTMLFormElement }): void {
    event.preventDefault();
    const form = new FormData(event.currentTarget);
    const found = setProblems(problemsOf(form));
    setWelcome(Object.keys(found).length > 0 ? '' : `${form.get('name')} is ready, on the ${form.get('plan')} plan.`);
  }

  return (
    <>
      <form class="card stack form" noValidate onSubmit={submit}>
        <For each={FIELDS}>
          {({ name, label, type, placeholder }) => (
            <div class="field">
              <label for={name}>{label}</label>
              <input id={name} name={name} type={type} placeholder={placeholder} aria-invalid={name in problems()} />
              <Show when={problems()[name]}>
                <p class="error">{problems()[name]}</p>
              </Show>
            </div>
          )}
        </For>
        <div class="field">
          <label for="plan">Plan</label>
          <select id="plan" name="plan">
            <For each={PLANS}>{(plan) => <option>{plan}</option>}</For>
          </select>
        </div>
        <div class="field wide">
          <label for="notes">Notes</label>
          <textarea id="notes" maxLength={80} value={notes()} onInput={(event) => setNotes(event.target.value)} />
          <p class="muted">{80 - notes().length} characters left</p>
        </div>
        <div class="row spread wide">
          <label class="row consent">
            <input
              id="terms"
              type="checkbox"
              checked={agreed()}
              onChange={(event) => setAgreed(event.target.checked)}
            />
            I accept the terms
          </label>
          <button class="button primary" disabled={!agreed()}>
            Create workspace
          </button>
        </div>
      </form>
      <Show when={welcome()}>
        <p role="status" class="card welcome">
          {welcome()}
        </p>
      </Show>
    </>
  );
}
