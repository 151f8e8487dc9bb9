import { createRoot } from 'react-dom/client';
import { useState } from 'react';
import { zodResolver } from '@hookform/resolvers/zod';
import { useForm } from 'react-hook-form';
import { z } from 'zod';

const schema = z.object({
  email: z.email('Not an email'),
  plan: z.string(),
  terms: z.literal(true, 'Accept the terms'),
});

function App() {
  const {
    register,
    handleSubmit,
    formState: { errors },
  } = useForm({ resolver: zodResolver(schema) });
  const [sent, setSent] = useState('');
  return (
    <form onSubmit={handleSubmit((v) => setSent(`${v.email} on ${v.plan}`))}>
      <label>
        Email <input {...register('email')} />
      </label>
      <label>
        Plan{' '}
        <select {...register('plan')}>
          <option>Free</option>
          <option>Pro</option>
        </select>
      </label>
      <label>
        <input type="checkbox" {...register('terms')} /> Terms
      </label>
      <button>Send</button>
      <p>{errors.email?.message}</p>
      <p>{errors.terms?.message}</p>
      <p>{sent}</p>
    </form>
  );
}

createRoot(document.getElementById('root')!).render(<App />);
