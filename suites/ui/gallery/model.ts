/** The content and the rules of the gallery, which its React and Solid versions share. */

export const PAGES = [
  { id: 'counter', title: 'Counter', about: 'State that changes on a click.', icon: 'M9 3v12M3 9h12' },
  { id: 'forms', title: 'Forms', about: 'Typing, choosing and validation.', icon: 'M3 4h12M3 9h12M3 14h7' },
  { id: 'hover', title: 'Hover', about: 'Cards that answer the pointer.', icon: 'M4 3l10 5-4 2-2 5z' },
  { id: 'drag', title: 'Drag', about: 'Move a task to another lane.', icon: 'M3 3v12M9 3v7M15 3v10' },
  { id: 'scroll', title: 'Scroll', about: 'A long list with momentum.', icon: 'M5 6l4-4 4 4M5 12l4 4 4-4' },
  { id: 'lab', title: 'Animation lab', about: 'Four ways to move, on one clock.', icon: 'M5 3l10 6-10 6z' },
  { id: 'window', title: 'Window', about: 'A layout that follows the window.', icon: 'M2 4h14v11H2zM2 8h14' },
] as const;

export type Page = (typeof PAGES)[number];

export function currentPage(): Page {
  return PAGES.find(({ id }) => location.hash === `#/${id}`) ?? PAGES[0];
}

/** Listens, and returns the function that stops listening. */
export function listen(target: EventTarget, type: string, listener: () => void): () => void {
  target.addEventListener(type, listener);
  return () => target.removeEventListener(type, listener);
}

export const PIPS = Array.from({ length: 10 }, (_, index) => index);

export const PLANS = ['Hobby', 'Team', 'Enterprise'];

export type Problems = Partial<Record<'name' | 'email' | 'password', string>>;

export function problemsOf(form: FormData): Problems {
  const value = (name: string): string => String(form.get(name));
  return {
    ...(value('name').trim() === '' && { name: 'Enter a name' }),
    ...(!/^\S+@\S+\.\S+$/.test(value('email')) && { email: 'Enter an email address' }),
    ...(value('password').length < 8 && { password: 'Use at least 8 characters' }),
  };
}

export const FIELDS = [
  { name: 'name', label: 'Workspace', type: 'text', placeholder: 'Its name' },
  { name: 'email', label: 'Email', type: 'email', placeholder: 'you@example.com' },
  { name: 'password', label: 'Password', type: 'password', placeholder: '8 characters or more' },
] as const;

export const PALETTES = [
  { name: 'Dusk', from: '#5b4bf0', to: '#ff6fae' },
  { name: 'Lagoon', from: '#2fd4c2', to: '#3b6fff' },
  { name: 'Ember', from: '#ffc65c', to: '#f0484b' },
  { name: 'Moss', from: '#c4e86b', to: '#0c8f62' },
  { name: 'Orchid', from: '#f7a8ff', to: '#8a2be2' },
  { name: 'Slate', from: '#a9b4d6', to: '#2b3155' },
];

export function gradient(index: number): Record<string, string> {
  const { from, to } = PALETTES[index % PALETTES.length];
  return { '--from': from, '--to': to };
}

export const LANES = ['Planned', 'Doing', 'Done'];

export interface Task {
  title: string;
  tag: string;
  lane: string;
}

export const TASKS: Task[] = [
  { title: 'Draw the icons', tag: 'design', lane: 'Planned' },
  { title: 'Write the guide', tag: 'docs', lane: 'Planned' },
  { title: 'Tune the cache', tag: 'speed', lane: 'Planned' },
  { title: 'Test the forms', tag: 'quality', lane: 'Doing' },
  { title: 'Choose a name', tag: 'brand', lane: 'Done' },
];

/** The tasks after one of them is let go at a point. */
export function dropped(tasks: Task[], task: Task, x: number, y: number): Task[] {
  const lane = [...document.querySelectorAll<HTMLElement>('[data-lane]')].find((element) => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    return x >= left && x < right && y >= top && y < bottom;
  })?.dataset.lane;
  return lane ? [...tasks.filter((other) => other !== task), { ...task, lane }] : tasks;
}

export const BUILDS = Array.from({ length: 200 }, (_, index) => ({
  name: `Build ${index + 1}`,
  seconds: 20 + ((index * 37) % 70),
}));

/** Calls `show` with the moon's transform on every frame, and returns the function that stops it. */
export function orbit(show: (transform: string) => void): () => void {
  const started = performance.now();
  let frame = requestAnimationFrame(function move(now: number): void {
    show(`rotate(${(now - started) * 0.18}deg) translateX(49px)`);
    frame = requestAnimationFrame(move);
  });
  return () => cancelAnimationFrame(frame);
}

export const MOON_AT_REST = 'translateX(49px)';

export const BARS = [34, 52, 41, 68, 57, 80, 63, 92, 74, 100, 86, 95];

export function measureWindow(): { label: string; value: string }[] {
  return [
    { label: 'Size', value: `${innerWidth} × ${innerHeight}` },
    { label: 'Scale', value: `${devicePixelRatio}×` },
    { label: 'Layout', value: matchMedia('(max-width: 700px)').matches ? 'Compact' : 'Wide' },
  ];
}
