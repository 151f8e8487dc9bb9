import type { ComponentProps, ReactNode } from 'react';
import { twMerge } from 'tailwind-merge';

export const FOCUS = 'outline-none focus-visible:border-brand focus-visible:ring-[3px] focus-visible:ring-brand/40';
export const FIELD = `h-9 w-full rounded-md border px-3 shadow-xs transition-[color,box-shadow] ${FOCUS}`;

const LOOKS = {
  solid: 'bg-brand text-white shadow-xs hover:bg-brand/90',
  outline: 'border bg-white shadow-xs hover:bg-wash',
  ghost: 'hover:bg-wash data-[state=open]:bg-wash',
};

type ButtonProps = ComponentProps<'button'> & { look?: keyof typeof LOOKS };

export function Button({ look = 'outline', className, ...rest }: ButtonProps): ReactNode {
  const base =
    'inline-flex h-9 shrink-0 items-center justify-center gap-2 rounded-md px-4 font-medium whitespace-nowrap transition-all disabled:opacity-50 has-[>svg]:px-3 [&_svg]:size-4 [&_svg]:shrink-0';
  return <button className={twMerge(base, FOCUS, LOOKS[look], className)} {...rest} />;
}

export function Input({ className, ...rest }: ComponentProps<'input'>): ReactNode {
  return (
    <input className={twMerge(FIELD, 'placeholder:text-faint aria-invalid:border-red-600', className)} {...rest} />
  );
}

export function Badge({ children }: { children: ReactNode }): ReactNode {
  return <span className="inline-flex shrink-0 rounded-md border px-2 py-0.5 text-xs font-medium">{children}</span>;
}

interface CardProps {
  title: string;
  icon?: ReactNode;
  className?: string;
  children: ReactNode;
}

export function Card({ title, icon, className, children }: CardProps): ReactNode {
  return (
    <section className={twMerge('flex flex-col gap-4 rounded-xl border bg-white p-6 shadow-sm', className)}>
      <header className="@container grid items-center has-[svg]:grid-cols-[1fr_auto] [&_svg]:size-4 [&_svg]:text-faint">
        <h2 className="font-semibold">{title}</h2>
        {icon}
      </header>
      {children}
    </section>
  );
}
