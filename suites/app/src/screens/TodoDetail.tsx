// One todo, reached from the list or by a link, which may name a todo that does not exist.
import type { ReactNode } from 'react';
import { Button } from '../parts/Button';
import { Badge, Label } from '../parts/Label';
import { Card, fill, Screen } from '../parts/layout';
import { rules, type Todo } from '../rules';
import type { Dispatch } from '../state';

function Details({ todo, dispatch }: { todo: Todo; dispatch: Dispatch }): ReactNode {
  const { id } = todo;
  return (
    <>
      <Label testID="todo-detail-title" size="title">
        {todo.title}
      </Label>
      <Card>
        <Label style={fill}>Status</Label>
        <Badge testID="todo-detail-status" text={rules.status(todo)} />
      </Card>
      <Button
        testID="todo-detail-toggle"
        title={todo.done ? 'Reopen' : 'Complete'}
        look="secondary"
        onPress={() => dispatch({ type: 'toggle', id })}
      />
      <Button
        testID="todo-detail-delete"
        title="Delete"
        look="danger"
        onPress={() => dispatch({ type: 'delete', id })}
      />
    </>
  );
}

export function TodoDetail({ todo, dispatch }: { todo?: Todo; dispatch: Dispatch }): ReactNode {
  return (
    <Screen testID="todo-detail-screen">
      <Button testID="todo-detail-back" title="‹ Todos" look="link" onPress={() => dispatch({ type: 'back' })} />
      {todo ? (
        <Details todo={todo} dispatch={dispatch} />
      ) : (
        <Label testID="todo-detail-missing" tone="muted">
          There is no such todo.
        </Label>
      )}
    </Screen>
  );
}
