import { createRoot } from 'react-dom/client';
import { createRootRoute, createRoute, createRouter, Link, Outlet, RouterProvider } from '@tanstack/react-router';
import { flexRender, getCoreRowModel, getSortedRowModel, useReactTable } from '@tanstack/react-table';

const people = [
  { name: 'Grace', age: 85 },
  { name: 'Ada', age: 36 },
  { name: 'Alan', age: 41 },
];
const columns = [
  {
    accessorKey: 'name',
    header: 'Name',
    cell: (c) => (
      <Link to="/people/$name" params={{ name: c.getValue() }}>
        {c.getValue()}
      </Link>
    ),
  },
  { accessorKey: 'age', header: 'Age' },
];

function People() {
  const table = useReactTable({
    data: people,
    columns,
    getCoreRowModel: getCoreRowModel(),
    getSortedRowModel: getSortedRowModel(),
  });
  return (
    <table style={{ width: 500, borderCollapse: 'collapse' }}>
      <thead>
        <tr>
          {table.getFlatHeaders().map((h) => (
            <th key={h.id} onClick={h.column.getToggleSortingHandler()}>
              {flexRender(h.column.columnDef.header, h.getContext())}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {table.getRowModel().rows.map((r) => (
          <tr key={r.id} style={{ borderTop: '1px solid' }}>
            {r.getVisibleCells().map((c) => (
              <td key={c.id}>{flexRender(c.column.columnDef.cell, c.getContext())}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

const root = createRootRoute({ component: Outlet });
const index = createRoute({ getParentRoute: () => root, path: '/', component: People });
const person = createRoute({
  getParentRoute: () => root,
  path: '/people/$name',
  loader: ({ params }) => people.find((p) => p.name === params.name),
  component: () => <h1>Aged {person.useLoaderData()!.age}</h1>,
});
const router = createRouter({ routeTree: root.addChildren([index, person]), scrollRestoration: true });
const App = () => <RouterProvider router={router} />;

createRoot(document.getElementById('root')!).render(<App />);
