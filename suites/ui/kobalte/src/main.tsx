import { Dialog } from '@kobalte/core/dialog';
import { Tabs } from '@kobalte/core/tabs';
import { createSignal, type JSX } from 'solid-js';
import { render } from 'solid-js/web';
import '../../shared/widgets.css';

function Rename(props: { name: string; onRename: (name: string) => void }): JSX.Element {
  const [draft, setDraft] = createSignal(props.name);
  return (
    <Dialog>
      <Dialog.Trigger class="button">Rename</Dialog.Trigger>
      <Dialog.Portal>
        <Dialog.Overlay class="overlay" />
        <Dialog.Content class="card stack dialog">
          <Dialog.Title>Rename the project</Dialog.Title>
          <Dialog.Description class="muted">Its address stays the same.</Dialog.Description>
          <div class="field">
            <label for="name">Name</label>
            <input id="name" value={draft()} onInput={(event) => setDraft(event.target.value)} />
          </div>
          <div class="row">
            <Dialog.CloseButton class="button primary" aria-label="Save" onClick={() => props.onRename(draft())}>
              Save
            </Dialog.CloseButton>
            <Dialog.CloseButton class="button" aria-label="Cancel">
              Cancel
            </Dialog.CloseButton>
          </div>
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog>
  );
}

function App(): JSX.Element {
  const [name, setName] = createSignal('Atlas');
  return (
    <main class="card sheet">
      <div class="row spread">
        <h1>Project {name()}</h1>
        <Rename name={name()} onRename={setName} />
      </div>
      <Tabs class="stack">
        <Tabs.List class="tabs" aria-label="Sections">
          <Tabs.Trigger class="tab" value="overview">
            Overview
          </Tabs.Trigger>
          <Tabs.Trigger class="tab" value="members">
            Members
          </Tabs.Trigger>
          <Tabs.Trigger class="tab" value="alerts">
            Alerts
          </Tabs.Trigger>
        </Tabs.List>
        <Tabs.Content value="overview">Last action: none</Tabs.Content>
        <Tabs.Content value="members">Four members</Tabs.Content>
        <Tabs.Content value="alerts">Alerts are off</Tabs.Content>
      </Tabs>
    </main>
  );
}

render(() => <App />, document.getElementById('root')!);
