import { createRoot } from 'react-dom/client';
import { useEffect, useState } from 'react';
import { http, HttpResponse } from 'msw';
import { setupWorker } from 'msw/browser';

await setupWorker(http.get('/api/user', () => HttpResponse.json({ name: 'Ada' }))).start({ quiet: true });

function App() {
  const [name, setName] = useState('');
  useEffect(
    () =>
      void fetch('/api/user')
        .then((r) => r.json())
        .then((u) => setName(u.name)),
    [],
  );
  return <h1>Hello {name}</h1>;
}

createRoot(document.getElementById('root')!).render(<App />);
