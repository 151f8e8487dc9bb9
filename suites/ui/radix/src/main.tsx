import { Checkbox, Dialog, DropdownMenu, Tabs } from 'radix-ui';
import { type ReactNode, useState } from 'react';
import { createRoot } from 'react-dom/client';
import '../../shared/widgets.css';

function Rename({ name, onRename }: { name: string; onRename: (name: string) => void }): ReactNode {
  const [draft, setDraft] = useState(name);
  return (
    <Dialog.Root>
      <Dialog.Trigger className="button">Rename</Dialog.Trigger>
      <Dialog.Portal>
        <Dialog.Overlay className="overlay" />
        <Dialog.Content className="card stack dialog">
          <Dialog.Title>Rename the project</Dialog.Title>
          <Dialog.Description className="muted">Its address stays the same.</Dialog.Description>
          <div className="field">
            <label htmlFor="name">Name</label>
            <input id="name" value={draft} onChange={(event) => setDraft(event.target.value)} />
          </div>
          <div className="row">
            <Dialog.Close className="button primary" onClick={() => onRename(draft)}>
              Save
            </Dialog.Close>
            <Dialog.Close className="button">Cancel</Dialog.Close>
          </div>
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  );
}

function Actions({ onChoose }: { onChoose: (action: string) => void }): ReactNode {
  return (
    <DropdownMenu.Root>
      <DropdownMenu.Trigger className="button">Actions</DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content className="menu" align="end" sideOffset={6}>
          {['Duplicate', 'Transfer', 'Archive'].map((action) => (
            <DropdownMenu.Item
              key={action}
              className="item"
              disabled={action === 'Transfer'}
              onSelect={() => onChoose(action)}
            >
              {action}
            </DropdownMenu.Item>
          ))}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}

function App(): ReactNode {
  const [name, setName] = useState('Atlas');
  const [action, setAction] = useState('none');
  const [alerts, setAlerts] = useState(false);
  return (
    <main className="card sheet">
      <div className="row spread">
        <h1>Project {name}</h1>
        <div className="row">
          <Rename name={name} onRename={setName} />
          <Actions onChoose={setAction} />
        </div>
      </div>
      <Tabs.Root className="stack" defaultValue="overview">
        <Tabs.List className="tabs" aria-label="Sections">
          <Tabs.Trigger className="tab" value="overview">
            Overview
          </Tabs.Trigger>
          <Tabs.Trigger className="tab" value="members">
            Members
          </Tabs.Trigger>
          <Tabs.Trigger className="tab" value="alerts">
            Alerts
          </Tabs.Trigger>
        </Tabs.List>
        <Tabs.Content value="overview">Last action: {action}</Tabs.Content>
        <Tabs.Content value="members">Four members</Tabs.Content>
        <Tabs.Content value="alerts">
          <form className="row">
            <Checkbox.Root
              id="alerts"
              name="alerts"
              className="check"
              checked={alerts}
              onCheckedChange={(state) => setAlerts(state === true)}
            >
              <Checkbox.Indicator>✓</Checkbox.Indicator>
            </Checkbox.Root>
            <label htmlFor="alerts">Email me</label>
            <span className="badge">Alerts are {alerts ? 'on' : 'off'}</span>
          </form>
        </Tabs.Content>
      </Tabs.Root>
    </main>
  );
}

createRoot(document.getElementById('root')!).render(<App />);
