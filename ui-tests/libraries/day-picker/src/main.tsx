import { createRoot } from 'react-dom/client';
import 'react-day-picker/style.css';
import { useState } from 'react';
import { format } from 'date-fns';
import { DayPicker } from 'react-day-picker';

function App() {
  const [day, setDay] = useState<Date>();
  return (
    <DayPicker
      mode="single"
      defaultMonth={new Date(2025, 0)}
      selected={day}
      onSelect={setDay}
      footer={day ? `Picked ${format(day, 'PPP')}` : 'Pick a day'}
    />
  );
}

createRoot(document.getElementById('root')!).render(<App />);
