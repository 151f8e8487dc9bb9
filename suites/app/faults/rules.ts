// Seeded faults, for proving that a suite asserts what it should. Only a web export made with
// TIMETRIAL_FAULTS=1 holds this file. `<meta name="timetrial-fault" content="ID">` switches one on;
// manifest.json describes each and names the test that must notice it.
import { rules as correct, type Preferences, type Refusal, type Rules } from '../src/rules';

function reworded(place: Refusal['place'], message: string): Partial<Rules> {
  return {
    refusal(account, password) {
      const refusal = correct.refusal(account, password);
      return refusal?.place === place ? { place, message } : refusal;
    },
  };
}

function stuck(name: keyof Preferences): Partial<Rules> {
  return { flip: (preferences, flipped) => (flipped === name ? preferences : correct.flip(preferences, flipped)) };
}

const [firstPage, ...laterPages] = correct.pages;

const faults: Record<string, Partial<Rules>> = {
  'first-page-title': { pages: [{ ...firstPage, title: 'Welcome back' }, ...laterPages] },
  'email-message': reworded('email', 'Enter an email address.'),
  'password-message': reworded('password', 'Password must be at least 6 characters.'),
  'locked-message': reworded('form', 'This account is locked. Try another password.'),
  'badge-counts-done': { remaining: (todos) => todos.length },
  'title-lower-cased': { todoTitle: (typed) => correct.todoTitle(typed).toLowerCase() },
  'checkbox-keeps-state': { isChecked: ({ id }) => correct.seedTodos.some((seed) => seed.id === id && seed.done) },
  'active-filter-keeps-done': {
    isListed: (todo, filter) => correct.isListed(todo, filter) || (filter === 'active' && todo.id === 'todo-1'),
  },
  'badge-never-zero': { remaining: (todos) => Math.max(1, correct.remaining(todos)) },
  'status-always-done': { status: () => 'Done' },
  'delete-removes-other': { remove: (todos) => todos.slice(0, -1) },
  'link-opens-other': { linkedTodo: (link) => correct.linkedTodo(link) && 'welcome' },
  'status-always-active': { status: () => 'Active' },
  'wrong-account': { account: (email) => correct.account(email).replace('grace@', 'ada@') },
  'notifications-keep-state': stuck('notifications'),
  'dark-mode-keeps-state': stuck('darkMode'),
};

// An unknown id leaves the app correct. Were it to crash, every suite would seem to notice the fault.
const active = document.querySelector('meta[name="timetrial-fault"]')?.getAttribute('content') ?? '';

export const rules: Rules = { ...correct, ...faults[active] };
