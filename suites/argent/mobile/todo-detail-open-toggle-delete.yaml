# Open a todo, mark it done, then delete it.
steps:
  - run: fragments/sign-in
  # A guarded tap, as in fragments/finish-onboarding.yaml.
  - tap: { id: todo-title-welcome }
  - when: { visible: { id: todo-detail-title } }
    steps:
      - echo: the tap landed
  - when: { hidden: { id: todo-detail-title } }
    steps:
      - wait: 4000
      - when: { hidden: { id: todo-detail-title } }
        steps:
          - tap: { id: todo-title-welcome }
          - when: { hidden: { id: todo-detail-title } }
            steps:
              - wait: 4000
              - when: { hidden: { id: todo-detail-title } }
                steps:
                  - tap: { id: todo-title-welcome }
  - await: { visible: { id: todo-detail-title }, timeout: 4000 }
  - await: { text: { in: { id: todo-detail-title }, matches: '^Explore the example app$' } }
  - await: { text: { in: { id: todo-detail-status }, matches: '^Active$' } }

  - tap: { id: todo-detail-toggle }
  - await: { text: { in: { id: todo-detail-status }, matches: '^Done$' } }

  - tap: { id: todo-detail-delete }
  - await: { visible: { id: todos-screen } }
  - await: { hidden: { id: todo-row-welcome } }
