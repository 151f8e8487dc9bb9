import type { ReactNode } from 'react';
import { createRoot } from 'react-dom/client';
import {
  createBrowserRouter,
  Form,
  Link,
  Outlet,
  useLoaderData,
  useLocation,
  useNavigate,
  useNavigation,
  useSearchParams,
} from 'react-router';
import { RouterProvider } from 'react-router/dom';
import '../../shared/base.css';
import { loadPlanet, type Planet, PLANETS } from '../../shared/planets.ts';

function Layout(): ReactNode {
  const [navigate, { pathname, search }, { state }] = [useNavigate(), useLocation(), useNavigation()];
  return (
    <main className="card sheet">
      <nav className="row">
        <button className="button" onClick={() => navigate(-1)}>
          Back
        </button>
        <button className="button" onClick={() => navigate(1)}>
          Forward
        </button>
        <Link to="/">Planets</Link>
        <span id="address" className="badge">
          {pathname + search}
        </span>
        {state === 'loading' && <span className="muted">Loading</span>}
      </nav>
      <Outlet />
    </main>
  );
}

function List(): ReactNode {
  const query = useSearchParams()[0].get('q') ?? '';
  return (
    <>
      <Form className="field">
        <label htmlFor="q">Search</label>
        <input id="q" name="q" />
      </Form>
      <ul>
        {PLANETS.filter(({ name }) => name.includes(query)).map(({ name }) => (
          <li key={name}>
            <Link to={`/planets/${name}`}>{name}</Link>
          </li>
        ))}
      </ul>
    </>
  );
}

function Detail(): ReactNode {
  const planet = useLoaderData<Planet>();
  return (
    <h1>
      {planet.name} is {planet.diameterKm.toLocaleString('en-US')} km across
    </h1>
  );
}

const router = createBrowserRouter([
  {
    Component: Layout,
    children: [
      { index: true, Component: List },
      { path: 'planets/:name', Component: Detail, loader: ({ params }) => loadPlanet(params.name) },
      { path: '*', element: <h1>No such page</h1> },
    ],
  },
]);

createRoot(document.getElementById('root')!).render(<RouterProvider router={router} />);
