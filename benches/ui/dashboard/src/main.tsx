/** A warehouse's dashboard, made of what such apps are made of: Tailwind, Radix, a chart, a data table and a form. */

import { Tooltip } from 'radix-ui';
import { type ReactNode, useSyncExternalStore } from 'react';
import { createRoot } from 'react-dom/client';
import { Toaster } from 'sonner';
import { Orders } from './pages/Orders.tsx';
import { Overview } from './pages/Overview.tsx';
import { Shell } from './Shell.tsx';
import './style.css';

function onNavigation(changed: () => void): () => void {
  addEventListener('hashchange', changed);
  return () => removeEventListener('hashchange', changed);
}

function App(): ReactNode {
  const page = useSyncExternalStore(onNavigation, () => location.hash.slice(1) || 'Overview');
  return (
    <Tooltip.Provider>
      <Shell page={page}>{page === 'Orders' ? <Orders /> : <Overview />}</Shell>
      <Toaster />
    </Tooltip.Provider>
  );
}

createRoot(document.getElementById('root')!).render(<App />);
