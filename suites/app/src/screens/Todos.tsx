// The todo list, with its badge, entry field and filters.
import { useState, type ReactNode } from 'react';
import { Keyboard, Pressable, StyleSheet } from 'react-native';
import { Button } from '../parts/Button';
import { Input } from '../parts/Input';
import { Badge, Label } from '../parts/Label';
import { Card, fill, Row, Screen } from '../parts/layout';
import { rules, type Filter, type Todo } from '../rules';
import type { Dispatch } from '../state';
import { useTheme } from '../theme';

const filters: [Filter, string][] = [
  ['all', 'All'],
  ['active', 'Active'],
  ['done', 'Done'],
];

function NewTodo({ dispatch }: { dispatch: Dispatch }): ReactNode {
  const [title, setTitle] = useState('');
  function add(): void {
    Keyboard.dismiss();
    dispatch({ type: 'add', title });
    setTitle('');
  }
  return (
    <Row>
      <Input
        testID="todo-input"
        aria-label="New todo"
        placeholder="What needs doing?"
        style={fill}
        value={title}
        onChangeText={setTitle}
        onSubmitEditing={add}
      />
      <Button testID="todo-add" title="Add" onPress={add} />
    </Row>
  );
}

function Filters({ current, dispatch }: { current: Filter; dispatch: Dispatch }): ReactNode {
  const theme = useTheme();
  return (
    <Row role="tablist">
      {filters.map(([filter, title]) => (
        <Pressable
          key={filter}
          testID={`todos-filter-${filter}`}
          role="tab"
          aria-selected={filter === current}
          style={[fill, styles.filter, filter === current && { backgroundColor: theme.accentSoft }]}
          onPress={() => dispatch({ type: 'filter', filter })}
        >
          <Label size="strong" tone={filter === current ? 'accent' : 'muted'}>
            {title}
          </Label>
        </Pressable>
      ))}
    </Row>
  );
}

// The row itself is not pressable: on iOS that would hide its children from the accessibility tree.
function TodoRow({ todo, dispatch }: { todo: Todo; dispatch: Dispatch }): ReactNode {
  const theme = useTheme();
  const { id, title } = todo;
  const checked = rules.isChecked(todo);
  return (
    <Card testID={`todo-row-${id}`}>
      <Pressable
        testID={`todo-check-${id}`}
        role="checkbox"
        aria-checked={checked}
        aria-label={`Complete ${title}`}
        hitSlop={8}
        style={[styles.box, { borderColor: theme.accent }, checked && { backgroundColor: theme.accent }]}
        onPress={() => dispatch({ type: 'toggle', id })}
      >
        <Label size="strong" tone="onAccent">
          {checked ? '✓' : ''}
        </Label>
      </Pressable>
      <Label
        testID={`todo-title-${id}`}
        role="link"
        tone={checked ? 'muted' : 'text'}
        style={[fill, styles.title, checked && styles.struck]}
        onPress={() => dispatch({ type: 'open', id })}
      >
        {title}
      </Label>
      <Label testID={`todo-state-${id}`} size="small" tone="muted">
        {checked ? 'Completed' : 'Open'}
      </Label>
    </Card>
  );
}

interface Props {
  todos: readonly Todo[];
  filter: Filter;
  dispatch: Dispatch;
}

export function Todos({ todos, filter, dispatch }: Props): ReactNode {
  const listed = todos.filter((todo) => rules.isListed(todo, filter));
  return (
    <Screen testID="todos-screen">
      <Row>
        <Label size="title" style={fill}>
          Todos
        </Label>
        <Badge testID="todos-remaining" text={`${rules.remaining(todos)} left`} />
      </Row>
      <NewTodo dispatch={dispatch} />
      <Filters current={filter} dispatch={dispatch} />
      {listed.map((todo) => (
        <TodoRow key={todo.id} todo={todo} dispatch={dispatch} />
      ))}
      {listed.length === 0 && (
        <Label testID="todos-empty" tone="muted" style={styles.empty}>
          Nothing here.
        </Label>
      )}
    </Screen>
  );
}

const styles = StyleSheet.create({
  filter: { minHeight: 40, borderRadius: 10, alignItems: 'center', justifyContent: 'center' },
  box: { width: 28, height: 28, borderWidth: 2, borderRadius: 8, alignItems: 'center', justifyContent: 'center' },
  title: { paddingVertical: 11 },
  struck: { textDecorationLine: 'line-through' },
  empty: { paddingVertical: 32, textAlign: 'center' },
});
