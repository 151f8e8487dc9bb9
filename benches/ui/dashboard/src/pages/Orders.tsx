import {
  type Column,
  type ColumnDef,
  flexRender,
  getCoreRowModel,
  getFilteredRowModel,
  getPaginationRowModel,
  getSortedRowModel,
  type Table,
  useReactTable,
} from '@tanstack/react-table';
import { ChevronLeft, ChevronRight, ChevronsUpDown, CircleDot, Ellipsis, MapPin } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { toast } from 'sonner';
import { money, type Order, ORDERS } from '../data.ts';
import { Badge, Button, Input } from '../kit/basics.tsx';
import { Menu, Picker, Tick } from '../kit/choices.tsx';
import { NewOrder } from './NewOrder.tsx';

const WITH_ICON = 'flex items-center gap-2 [&_svg]:size-4 [&_svg]:text-faint';

function Sorter({ column }: { column: Column<Order> }): ReactNode {
  return (
    <Menu actions={{ Ascending: () => column.toggleSorting(false), Descending: () => column.toggleSorting(true) }}>
      <Button look="ghost" className="-ml-3 h-8 capitalize">
        {column.id} <ChevronsUpDown />
      </Button>
    </Menu>
  );
}

const sortable = (key: keyof Order, show: (order: Order) => ReactNode): ColumnDef<Order> => ({
  accessorKey: key,
  cell: ({ row }) => show(row.original),
});

const COLUMNS: ColumnDef<Order>[] = [
  {
    id: 'chosen',
    cell: ({ row }) => (
      <Tick aria-label="Choose" checked={row.getIsSelected()} onCheckedChange={() => row.toggleSelected()} />
    ),
  },
  sortable('id', ({ id }) => id),
  sortable('contents', ({ service, contents }) => (
    <div className="flex max-w-96 items-center gap-2">
      <Badge>{service}</Badge>
      <span className="truncate font-medium">{contents}</span>
    </div>
  )),
  sortable('state', ({ state }) => (
    <span className={WITH_ICON}>
      <CircleDot /> {state}
    </span>
  )),
  sortable('site', ({ site }) => (
    <span className={WITH_ICON}>
      <MapPin /> {site}
    </span>
  )),
  sortable('value', ({ value }) => money(value)),
  {
    id: 'actions',
    cell: ({ row }) => (
      <Menu actions={{ 'Print label': () => toast(`Printing ${row.original.id}`) }}>
        <Button look="ghost" aria-label="Actions" className="h-8">
          <Ellipsis />
        </Button>
      </Menu>
    ),
  },
];

function Pages({ table }: { table: Table<Order> }): ReactNode {
  const { pageIndex, pageSize } = table.getState().pagination;
  return (
    <div className="flex items-center gap-2">
      <div className="mr-auto w-20">
        <Picker
          label="Rows on a page"
          options={['10', '20', '50']}
          value={String(pageSize)}
          onChange={(size) => table.setPageSize(Number(size))}
        />
      </div>
      Page {pageIndex + 1} of {table.getPageCount()}
      <Button aria-label="Previous page" disabled={!table.getCanPreviousPage()} onClick={table.previousPage}>
        <ChevronLeft />
      </Button>
      <Button aria-label="Next page" disabled={!table.getCanNextPage()} onClick={table.nextPage}>
        <ChevronRight />
      </Button>
    </div>
  );
}

export function Orders(): ReactNode {
  const [orders, setOrders] = useState(ORDERS);
  const table = useReactTable({
    data: orders,
    columns: COLUMNS,
    getCoreRowModel: getCoreRowModel(),
    getFilteredRowModel: getFilteredRowModel(),
    getSortedRowModel: getSortedRowModel(),
    getPaginationRowModel: getPaginationRowModel(),
  });
  return (
    <>
      <div className="flex items-center gap-2">
        <h1 className="mr-auto text-2xl font-bold tracking-tight">{orders.length} open orders</h1>
        <Input placeholder="Filter" className="w-56" onChange={({ target }) => table.setGlobalFilter(target.value)} />
        <NewOrder id={`D-${4100 + orders.length}`} onSave={(order) => setOrders([order, ...orders])} />
      </div>
      <div className="overflow-x-auto rounded-md border">
        <table className="w-full whitespace-nowrap [&_td]:p-2 [&_td:has([role=checkbox])]:pr-0 [&_th]:p-2">
          <thead className="text-left">
            <tr>
              {table.getFlatHeaders().map(({ id, column }) => (
                <th key={id}>{column.getCanSort() && <Sorter column={column} />}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {table.getRowModel().rows.map((row) => (
              <tr key={row.id} className="border-t transition-colors hover:bg-wash has-aria-checked:bg-wash">
                {row.getVisibleCells().map((cell) => (
                  <td key={cell.id}>{flexRender(cell.column.columnDef.cell, cell.getContext())}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <Pages table={table} />
    </>
  );
}
