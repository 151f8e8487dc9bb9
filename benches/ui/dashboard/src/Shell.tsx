import {
  Bell,
  Boxes,
  ChevronRight,
  ClipboardList,
  Gauge,
  LifeBuoy,
  type LucideIcon,
  MapPin,
  Receipt,
  RotateCcw,
  Settings,
  ShieldCheck,
  Truck,
  Warehouse,
} from 'lucide-react';
import { Collapsible, ScrollArea, Separator, Tooltip } from 'radix-ui';
import type { ReactNode } from 'react';
import { toast } from 'sonner';
import { SITES } from './data.ts';
import { Button, Input } from './kit/basics.tsx';
import { Menu } from './kit/choices.tsx';

const GROUPS: Record<string, Record<string, LucideIcon>> = {
  Work: { Overview: Gauge, Orders: ClipboardList, Stock: Boxes, Carriers: Truck, Returns: RotateCcw },
  Records: { Sites: MapPin, Invoices: Receipt, Audits: ShieldCheck },
  Account: { Alerts: Bell, Settings, Help: LifeBuoy },
};

function PageLink({ name, icon: Icon, page }: { name: string; icon: LucideIcon; page: string }): ReactNode {
  return (
    <Tooltip.Root>
      <Tooltip.Trigger asChild>
        <a
          href={`#${name}`}
          aria-current={name === page && 'page'}
          className="flex h-8 items-center gap-2 rounded-md px-2 transition-colors hover:bg-line aria-[current=page]:bg-line aria-[current=page]:font-semibold"
        >
          <Icon className="size-4" />
          <span className="truncate">{name}</span>
        </a>
      </Tooltip.Trigger>
      <Tooltip.Content side="right" className="rounded-md bg-ink px-2 py-1 text-xs text-white">
        Go to {name.toLowerCase()}
      </Tooltip.Content>
    </Tooltip.Root>
  );
}

function Sidebar({ page }: { page: string }): ReactNode {
  return (
    <nav className="fixed inset-y-0 z-10 flex w-60 flex-col gap-2 p-4">
      <Menu actions={Object.fromEntries(SITES.map((site) => [site, () => toast(`Showing ${site}`)]))}>
        <Button look="ghost" className="h-12 justify-start text-base">
          <Warehouse /> Depot
        </Button>
      </Menu>
      <ScrollArea.Root className="min-h-0 flex-1">
        <ScrollArea.Viewport className="size-full">
          {Object.entries(GROUPS).map(([group, links]) => (
            <Collapsible.Root key={group} defaultOpen className="group py-2">
              <Collapsible.Trigger className="flex h-8 w-full items-center justify-between px-2 text-xs text-faint">
                {group}
                <ChevronRight className="size-4 transition-transform group-data-[state=open]:rotate-90" />
              </Collapsible.Trigger>
              <Collapsible.Content className="grid gap-1">
                {Object.entries(links).map(([name, icon]) => (
                  <PageLink key={name} name={name} icon={icon} page={page} />
                ))}
              </Collapsible.Content>
            </Collapsible.Root>
          ))}
        </ScrollArea.Viewport>
      </ScrollArea.Root>
    </nav>
  );
}

export function Shell({ page, children }: { page: string; children: ReactNode }): ReactNode {
  return (
    <div data-shell="inset" className="flex min-h-svh">
      <Sidebar page={page} />
      <div className="m-2 ml-60 min-w-0 flex-1 rounded-xl bg-white shadow-sm">
        <header className="flex h-16 items-center gap-4 px-4">
          <span className="font-semibold">{page}</span>
          <Separator.Root orientation="vertical" className="h-6 w-px bg-line" />
          <Input aria-label="Search" placeholder="Search" className="ml-auto w-64" />
          <Button look="ghost" aria-label="Notifications">
            <Bell />
          </Button>
        </header>
        <main className="grid gap-4 p-4">{children}</main>
      </div>
    </div>
  );
}
