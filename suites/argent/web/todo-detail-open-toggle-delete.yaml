# Open a todo, mark it done, then delete it.
steps:
  - run: fragments/sign-in
  - tap: { id: todo-title-welcome }
  - await: { visible: { id: todo-detail-title } }
  - await: { text: { in: { id: todo-detail-title }, matches: '^Explore the example app$' } }
  - await: { text: { in: { id: todo-detail-status }, matches: '^Active$' } }

  - tap: { id: todo-detail-toggle }
  - await: { text: { in: { id: todo-detail-status }, matches: '^Done$' } }

  - tap: { id: todo-detail-delete }
  - await: { visible: { id: todos-screen } }
  - await: { hidden: { id: todo-row-welcome } }
