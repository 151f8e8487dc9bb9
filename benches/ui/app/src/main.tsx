import { createRoot } from 'react-dom/client';
import { App } from './App.tsx';
import './style.css';

const rows = Number(new URLSearchParams(location.search).get('rows') ?? 200);

createRoot(document.getElementById('root')!).render(<App rows={rows} />);
