import { createRoot } from 'react-dom/client';
import '../../gallery/style.css';
import { App } from './App.tsx';

createRoot(document.getElementById('root')!).render(<App />);
