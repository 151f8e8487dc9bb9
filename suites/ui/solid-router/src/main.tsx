import {
  A,
  createAsync,
  Route,
  Router,
  type RouteSectionProps,
  useIsRouting,
  useNavigate,
  useSearchParams,
} from '@solidjs/router';
import { For, type JSX, Show, Suspense } from 'solid-js';
import { render } from 'solid-js/web';
import '../../shared/base.css';
import { loadPlanet, PLANETS } from '../../shared/planets.ts';

function Layout(props: RouteSectionProps): JSX.Element {
  const [navigate, routing] = [useNavigate(), useIsRouting()];
  return (
    <main class="card sheet">
      <nav class="row">
        <button class="button" onClick={() => navigate(-1)}>
          Back
        </button>
        <button class="button" onClick={() => navigate(1)}>
          Forward
        </button>
        <A href="/">Planets</A>
        <span id="address" class="badge">
          {props.location.pathname + props.location.search}
        </span>
        <Show when={routing()}>
          <span class="muted">Loading</span>
        </Show>
      </nav>
      <Suspense>{props.children}</Suspense>
    </main>
  );
}

function List(): JSX.Element {
  const [search, setSearch] = useSearchParams<{ q: string }>();
  function submit(event: SubmitEvent & { currentTarget: HTMLFormElement }): void {
    event.preventDefault();
    setSearch({ q: String(new FormData(event.currentTarget).get('q')) });
  }
  return (
    <>
      <form class="field" onSubmit={submit}>
        <label for="q">Search</label>
        <input id="q" name="q" />
      </form>
      <ul>
        <For each={PLANETS.filter(({ name }) => name.includes(search.q ?? ''))}>
          {({ name }) => (
            <li>
              <A href={`/planets/${name}`}>{name}</A>
            </li>
          )}
        </For>
      </ul>
    </>
  );
}

function Detail(props: RouteSectionProps): JSX.Element {
  const planet = createAsync(() => loadPlanet(props.params.name));
  return (
    <h1>
      {planet()?.name} is {planet()?.diameterKm.toLocaleString('en-US')} km across
    </h1>
  );
}

render(
  () => (
    <Router root={Layout}>
      <Route path="/" component={List} />
      <Route path="/planets/:name" component={Detail} />
      <Route path="*" component={() => <h1>No such page</h1>} />
    </Router>
  ),
  document.getElementById('root')!,
);
