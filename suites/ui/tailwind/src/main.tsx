import { type ReactNode, useState } from 'react';
import { createRoot } from 'react-dom/client';
import './style.css';

const PLANS = [
  { name: 'Hobby', price: 5, features: ['One project', 'Daily backups'] },
  { name: 'Team', price: 20, features: ['Ten projects', 'Hourly backups', 'Shared previews'] },
  { name: 'Scale', price: 90, features: ['Any number of projects, with support at every hour of the day'] },
];

function App(): ReactNode {
  const [yearly, setYearly] = useState(false);
  return (
    <main className="min-h-screen bg-linear-to-b from-indigo-100 to-white px-6 py-10 text-slate-900 antialiased">
      <h1 className="text-center text-3xl font-bold tracking-tight">Pick a plan</h1>
      <label className="mx-auto mt-4 flex w-fit items-center gap-3 text-sm text-slate-600">
        <input
          type="checkbox"
          className="peer sr-only"
          checked={yearly}
          onChange={(event) => setYearly(event.target.checked)}
        />
        <span className="h-6 w-11 rounded-full bg-slate-300 p-0.5 transition-colors peer-checked:bg-indigo-600 peer-checked:*:translate-x-5">
          <span id="knob" className="block size-5 rounded-full bg-white shadow-sm transition" />
        </span>
        Pay yearly
      </label>
      <div className="mx-auto mt-8 grid max-w-4xl gap-4 md:grid-cols-3">
        {PLANS.map(({ name, price, features }) => (
          <section
            key={name}
            id={name}
            className="group flex flex-col gap-4 rounded-2xl bg-white p-6 shadow-lg ring-1 ring-slate-900/10 transition hover:-translate-y-1 hover:ring-2 hover:ring-indigo-500"
          >
            <h2 className="text-xs font-semibold tracking-widest text-indigo-600 uppercase">{name}</h2>
            <p>
              <span className="text-4xl font-bold">${yearly ? price * 10 : price}</span>{' '}
              <span className="text-slate-500">a {yearly ? 'year' : 'month'}</span>
            </p>
            <ul className="grow divide-y divide-slate-200 text-sm">
              {features.map((feature) => (
                <li key={feature} className="py-2">
                  {feature}
                </li>
              ))}
            </ul>
            <button className="rounded-lg bg-slate-900 px-4 py-2 text-sm font-semibold text-white group-hover:bg-indigo-600">
              Choose {name}
            </button>
          </section>
        ))}
      </div>
    </main>
  );
}

createRoot(document.getElementById('root')!).render(<App />);
