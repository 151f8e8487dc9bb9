import { AnimatePresence, motion } from 'motion/react';
import { type ReactNode, useState } from 'react';
import { createRoot } from 'react-dom/client';
import '../../shared/base.css';

const SQUARE = { width: 60, height: 60, borderRadius: 14, background: '#5b4bf0' };

function App(): ReactNode {
  const [moved, setMoved] = useState(false);
  const [notes, setNotes] = useState(['First', 'Second', 'Third']);
  return (
    <main className="card sheet">
      <div className="row spread">
        <h1>Motion</h1>
        <button className="button primary" onClick={() => setMoved(!moved)}>
          Move
        </button>
      </div>
      <motion.div
        id="tween"
        style={SQUARE}
        animate={{ x: moved ? 400 : 0 }}
        transition={{ duration: 1, ease: 'linear' }}
      />
      <motion.div
        id="spring"
        style={SQUARE}
        animate={{ x: moved ? 400 : 0, backgroundColor: moved ? '#ff6fae' : '#5b4bf0' }}
        transition={{ type: 'spring', stiffness: 100, damping: 8 }}
      />
      <motion.div
        id="handle"
        style={{ ...SQUARE, background: '#0c8f62' }}
        whileHover={{ scale: 1.2 }}
        transition={{ duration: 0.2 }}
      />
      <AnimatePresence initial={false}>
        {notes.map((note) => (
          <motion.div
            key={note}
            id={note}
            className="row spread"
            layout
            exit={{ opacity: 0 }}
            transition={{ duration: 0.3 }}
          >
            <b>{note}</b>
            <button className="button" onClick={() => setNotes(notes.filter((other) => other !== note))}>
              Dismiss
            </button>
          </motion.div>
        ))}
      </AnimatePresence>
    </main>
  );
}

createRoot(document.getElementById('root')!).render(<App />);
