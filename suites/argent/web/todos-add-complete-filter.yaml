# Add, complete and filter todos.
steps:
  - run: fragments/sign-in
  - tap: { id: todo-input }
  - tool: keyboard
    args: { text: Write e2e flows, delayMs: 0 }
  - tap: { id: todo-add }
  - await: { text: { in: { id: todo-title-todo-1 }, matches: '^Write e2e flows$' } }
  - await: { text: { in: { id: todos-remaining }, matches: '^2 left$' } }

  - tap: { id: todo-check-todo-1 }
  - await: { text: { in: { id: todo-state-todo-1 }, matches: '^Completed$' } }
  - await: { text: { in: { id: todos-remaining }, matches: '^1 left$' } }

  - tap: { id: todos-filter-active }
  - await: { visible: { id: todo-row-welcome } }
  - await: { hidden: { id: todo-row-todo-1 } }
  - tap: { id: todo-check-welcome }
  - await: { visible: { id: todos-empty } }

  - tap: { id: todos-filter-done }
  - await: { visible: { id: todo-row-todo-1 } }
  - await: { text: { in: { id: todos-remaining }, matches: '^0 left$' } }
