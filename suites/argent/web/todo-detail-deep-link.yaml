# Deep link opens a todo by id.
steps:
  - run: fragments/sign-in
  - tool: open-url
    args: { url: "{app_url}/#/todo/warden" }
  - await: { visible: { id: todo-detail-title } }
  - await: { text: { in: { id: todo-detail-title }, matches: '^Run the e2e suite with warden$' } }
  - await: { text: { in: { id: todo-detail-status }, matches: '^Done$' } }
