// What the app decides and says. Screens only draw, so every behaviour that a test asserts is here.

export interface Todo {
  id: string;
  title: string;
  done: boolean;
}

export type Filter = 'all' | 'active' | 'done';

export interface Preferences {
  notifications: boolean;
  darkMode: boolean;
}

export interface Page {
  title: string;
  text: string;
}

/** Why a sign-in was refused, and where on the form to say so. */
export interface Refusal {
  place: 'email' | 'password' | 'form';
  message: string;
}

export interface Rules {
  pages: readonly [Page, ...Page[]];
  seedTodos: readonly Todo[];
  defaultPreferences: Preferences;
  account(email: string): string;
  /** The first rule that a sign-in breaks, if any. */
  refusal(account: string, password: string): Refusal | undefined;
  todoTitle(typed: string): string;
  remaining(todos: readonly Todo[]): number;
  isChecked(todo: Todo): boolean;
  isListed(todo: Todo, filter: Filter): boolean;
  status(todo: Todo): string;
  remove(todos: readonly Todo[], id: string): readonly Todo[];
  flip(preferences: Preferences, name: keyof Preferences): Preferences;
  /** The todo that `timetrial-example://todo/ID` or `#/todo/ID` names. */
  linkedTodo(link: string): string | undefined;
}

export const rules: Rules = {
  pages: [
    { title: 'Welcome', text: 'A small todo list that every framework has to get through.' },
    { title: 'Plan', text: 'Add what needs doing, tick it off and filter what is left.' },
    { title: 'Test', text: 'One app, one device and the same eight tests for everyone.' },
  ],
  seedTodos: [
    { id: 'welcome', title: 'Explore the example app', done: false },
    { id: 'warden', title: 'Run the e2e suite with warden', done: true },
  ],
  defaultPreferences: { notifications: true, darkMode: false },
  account: (email) => email.trim().toLowerCase(),
  refusal(account, password) {
    if (!/^[^\s@]+@[^\s@]+\.[^\s@]+$/.test(account)) {
      return { place: 'email', message: 'Enter a valid email address.' };
    }
    if (password.length < 8) {
      return { place: 'password', message: 'Password must be at least 8 characters.' };
    }
    if (account === 'locked@example.com') {
      return { place: 'form', message: 'This account is locked. Try another email.' };
    }
    return undefined;
  },
  todoTitle: (typed) => typed.trim(),
  remaining: (todos) => todos.filter((todo) => !todo.done).length,
  isChecked: (todo) => todo.done,
  isListed: (todo, filter) => filter === 'all' || todo.done === (filter === 'done'),
  status: (todo) => (todo.done ? 'Done' : 'Active'),
  remove: (todos, id) => todos.filter((todo) => todo.id !== id),
  flip: (preferences, name) => ({ ...preferences, [name]: !preferences[name] }),
  linkedTodo: (link) => /^(?:timetrial-example:\/\/\/?|#\/)todo\/([^/?#]+)/.exec(link)?.[1],
};
