import { Clock, Package, RotateCcw, Truck } from 'lucide-react';
import { Avatar, Tabs } from 'radix-ui';
import type { ReactNode } from 'react';
import { Bar, BarChart, CartesianGrid, ResponsiveContainer, XAxis, YAxis } from 'recharts';
import { money, ORDERS, VOLUME } from '../data.ts';
import { Card } from '../kit/basics.tsx';

const FIGURES = [
  { title: 'Parcels sent', value: '41,980', change: '8% more', icon: <Package /> },
  { title: 'On the road', value: '312', change: '3% fewer', icon: <Truck /> },
  { title: 'Hours to pack', value: '5.4', change: '11% fewer', icon: <Clock /> },
  { title: 'Sent back', value: '97', change: '2% more', icon: <RotateCcw /> },
];
const PERIODS = ['Year', 'Quarter', 'Month'];

function Volume(): ReactNode {
  return (
    <ResponsiveContainer width="100%" height={320}>
      <BarChart data={VOLUME}>
        <CartesianGrid vertical={false} stroke="var(--color-line)" />
        <XAxis dataKey="month" fontSize={12} tickLine={false} axisLine={false} />
        <YAxis fontSize={12} tickLine={false} axisLine={false} />
        <Bar dataKey="parcels" radius={[4, 4, 0, 0]} className="fill-brand" />
      </BarChart>
    </ResponsiveContainer>
  );
}

function Latest(): ReactNode {
  return ORDERS.slice(0, 6).map(({ id, site, contents, value }) => (
    <div key={id} className="flex items-center gap-4">
      <Avatar.Root className="size-9 shrink-0 overflow-hidden rounded-full">
        <Avatar.Fallback className="grid size-full place-items-center bg-wash">{site[0]}</Avatar.Fallback>
      </Avatar.Root>
      <div className="min-w-0 flex-1">
        <p className="font-medium">{id}</p>
        <p className="truncate text-faint">{contents}</p>
      </div>
      <span className="font-medium">{money(value)}</span>
    </div>
  ));
}

export function Overview(): ReactNode {
  return (
    <Tabs.Root defaultValue={PERIODS[0]} className="grid gap-4">
      <Tabs.List className="inline-flex w-fit rounded-lg bg-wash p-1">
        {PERIODS.map((period) => (
          <Tabs.Trigger
            key={period}
            value={period}
            className="rounded-md px-3 py-1 aria-selected:bg-white aria-selected:shadow-sm"
          >
            {period}
          </Tabs.Trigger>
        ))}
      </Tabs.List>
      <div className="grid gap-4 sm:grid-cols-2 lg:grid-cols-4">
        {FIGURES.map(({ title, value, change, icon }) => (
          <Card key={title} title={title} icon={icon}>
            <p className="text-2xl font-bold">{value}</p>
            <p className="text-xs text-faint">{change} than last year</p>
          </Card>
        ))}
      </div>
      <div className="grid grid-cols-7 gap-4">
        <Card title="Parcels by month" className="col-span-4">
          <Volume />
        </Card>
        <Card title="Latest orders" className="col-span-3">
          <Latest />
        </Card>
      </div>
    </Tabs.Root>
  );
}
