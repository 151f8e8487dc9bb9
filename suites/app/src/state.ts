// The app's state and how actions change it. It lives in memory only, so every launch starts afresh.
import { rules, type Filter, type Preferences, type Todo } from './rules';

export type Tab = 'todos' | 'settings';

export interface State {
  /** Absent while signed out. */
  account?: string;
  signInOpen: boolean;
  tab: Tab;
  /** The todo whose detail is shown. A link sets it even while signed out, and it opens after sign-in. */
  openTodo?: string;
  todos: readonly Todo[];
  todosAdded: number;
  filter: Filter;
  preferences: Preferences;
}

export type Action =
  | { type: 'open-sign-in' | 'back' | 'sign-out' }
  | { type: 'sign-in'; account: string }
  | { type: 'select-tab'; tab: Tab }
  | { type: 'add'; title: string }
  | { type: 'open' | 'toggle' | 'delete'; id: string }
  | { type: 'filter'; filter: Filter }
  | { type: 'flip'; name: keyof Preferences }
  | { type: 'link'; link: string };

export type Dispatch = (action: Action) => void;

export const initialState: State = {
  signInOpen: false,
  tab: 'todos',
  todos: rules.seedTodos,
  todosAdded: 0,
  filter: 'all',
  preferences: rules.defaultPreferences,
};

export function canGoBack(state: State): boolean {
  return state.account === undefined ? state.signInOpen : state.openTodo !== undefined;
}

function add(state: State, title: string): State {
  if (title === '') return state;
  const todosAdded = state.todosAdded + 1;
  return { ...state, todosAdded, todos: [...state.todos, { id: `todo-${todosAdded}`, title, done: false }] };
}

export function reduce(state: State, action: Action): State {
  switch (action.type) {
    case 'open-sign-in':
      return { ...state, signInOpen: true };
    case 'back':
      return { ...state, signInOpen: false, openTodo: undefined };
    case 'sign-in':
      return { ...state, signInOpen: false, account: action.account };
    case 'sign-out':
      return initialState;
    case 'select-tab':
      return { ...state, tab: action.tab };
    case 'add':
      return add(state, rules.todoTitle(action.title));
    case 'open':
      return { ...state, tab: 'todos', openTodo: action.id };
    case 'toggle':
      return { ...state, todos: state.todos.map((it) => (it.id === action.id ? { ...it, done: !it.done } : it)) };
    case 'delete':
      return { ...state, openTodo: undefined, todos: rules.remove(state.todos, action.id) };
    case 'filter':
      return { ...state, filter: action.filter };
    case 'flip':
      return { ...state, preferences: rules.flip(state.preferences, action.name) };
    case 'link': {
      const id = rules.linkedTodo(action.link);
      return id === undefined ? state : reduce(state, { type: 'open', id });
    }
  }
}
